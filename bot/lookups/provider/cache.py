"""Keeps what was read at a tag, which never changes, within a bound on memory."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

MAX_BYTES = 24 * 1024 * 1024
_ENTRY_BYTES = 500


class Cache:
    """Drops the least recently used values once their sizes add up to more than `limit`."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self._limit = limit
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self.size = 0

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable) -> Any:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: object, size: int = 0) -> None:
        self.size += size + _ENTRY_BYTES - self._entries.pop(key, (None, 0))[1]
        self._entries[key] = (value, size + _ENTRY_BYTES)
        while self.size > self._limit:
            self.size -= self._entries.popitem(last=False)[1][1]
