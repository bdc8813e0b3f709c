"""The log entry for a call, and the seeded rules that choose which calls go wrong."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

Kind = Literal[
    "error",  # a 5xx; nothing is stored
    "html",  # a proxy's page; nothing is stored
    "drop",  # the connection closes; nothing is stored
    "hang",  # no answer for `seconds`, then the connection closes; nothing is stored
    "kept",  # stored, then a 5xx
    "kept-hang",  # stored, then as "hang"
    "late",  # a 5xx now; stored after `seconds`
    "slow",  # stored and answered after `seconds`
    "primary",  # the caller's quota is spent for `seconds`
    "secondary",  # the caller is held back for `seconds`
    "unseen",  # a 404, as for an issue or repository that is too new to be read
    "unresolved",  # a 422, as for a write to such an issue
    "throttled",  # a 422 with the code `abuse`
    "new-token",  # a 401, as for a token that is too new to be known
    "retired",  # a 410, as for an API version that has ended
    "gone",  # a 410 that gives no reason
]


@dataclass(kw_only=True, slots=True)
class Call:
    """One request. `route` is its path in the OpenAPI description, and `status` is 0 until it is answered."""

    method: str
    path: str
    query: Mapping[str, str]
    data: Any = field(repr=False)
    at: float  # time.time() on arrival
    route: str | None = None
    installation: int | None = None
    status: int = 0
    fault: Kind | None = None

    @property
    def is_write(self) -> bool:
        """Whether it would change a repository. Asking for a token or a redelivery would not."""
        return self.method != "GET" and self.path.startswith(("/repos/", "/repositories/"))


@dataclass(frozen=True)
class Fault:
    kind: Kind
    status: int | None
    seconds: float


@dataclass
class _Rule:
    faults: list[Fault]
    applies: Callable[[Call], bool]
    times: float
    rate: float


class Faults:
    """`before` runs on each call, and `after_write` once a write is stored and before it is answered.

    Both run in the server's thread, and may be coroutine functions.
    """

    def __init__(self, seed: int) -> None:
        self.before: Callable[[Call], object] | None = None
        self.after_write: Callable[[Call], object] | None = None
        self._random = Random(seed)
        self._rules: list[_Rule] = []

    def add(
        self,
        *kinds: Kind,
        on: str = "",
        installation: int | None = None,
        times: int | None = None,
        rate: float | None = None,
        status: int | None = None,
        seconds: float = 2,
    ) -> None:
        """Spoil calls in whose "METHOD /path" the pattern `on` is found, each with one of `kinds`.

        It spoils the next such call, or the next `times`, or for ever that share of them which is `rate`.
        """
        pattern = re.compile(on)

        def applies(call: Call) -> bool:
            found = pattern.search(f"{call.method} {call.path}")
            return found is not None and installation in (None, call.installation)

        limit = times if times is not None else 1 if rate is None else float("inf")
        faults = [Fault(kind, status, seconds) for kind in kinds]
        self._rules.append(_Rule(faults, applies, limit, 1 if rate is None else rate))

    def clear(self) -> None:
        self._rules, self.before, self.after_write = [], None, None

    def choose(self, call: Call) -> Fault | None:
        for rule in self._rules:
            if rule.times > 0 and rule.applies(call) and self._random.random() < rule.rate:
                rule.times -= 1
                return self._random.choice(rule.faults)
        return None
