"""Facts from outside an issue, such as a provider's docs, and the lookups that ask for them.

The core fetches nothing. It is handed the facts as values, and names the lookups that it missed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Lookup(Generic[T]):
    """A question whose answer has the type T. Each subclass is a frozen dataclass of plain values.

    Lookups and their answers must pickle, because a rulebook may run in another process.
    """

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Unknown:
    """Stands for an answer that could not be fetched.

    `reason` goes to the log, so it holds no text from the issue. `retry` is true if a later try may
    succeed, and `wait` gives the seconds before which it will not.
    """

    reason: str
    retry: bool = False
    wait: float = 0


Facts = Mapping[Lookup[Any], Any]
"""The answer to each lookup, or an Unknown."""

NO_FACTS: Facts = MappingProxyType({})
NOT_FETCHED = Unknown("it was not looked up")


class FactReader:
    """Reads facts for one response, and keeps each lookup with what it got in `asked`."""

    __slots__ = ("_facts", "asked")

    def __init__(self, facts: Facts = NO_FACTS) -> None:
        self._facts = facts
        self.asked: dict[Lookup[Any], Any] = {}

    def get(self, lookup: Lookup[T]) -> T | Unknown:
        answer: T | Unknown = self._facts.get(lookup, NOT_FETCHED)
        self.asked[lookup] = answer
        return answer

    @property
    def wanted(self) -> tuple[Lookup[Any], ...]:
        return tuple(lookup for lookup, answer in self.asked.items() if answer is NOT_FETCHED)
