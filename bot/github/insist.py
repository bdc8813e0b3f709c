"""Repeats one read on the spot, for a long series of reads that would be costly to start again."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.github.errors import Transient

_T = TypeVar("_T")
_FIRST_WAIT = 0.1


async def retry_read(read: Callable[[], Awaitable[_T]], tries: int) -> _T:
    for failures in range(tries - 1):
        try:
            return await read()
        except Transient as error:
            if error.status == 401:
                raise
        await asyncio.sleep(_FIRST_WAIT * 2**failures)
    return await read()
