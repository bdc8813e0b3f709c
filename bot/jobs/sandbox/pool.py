"""Calls functions on a rulebook that lives in a process of its own.

A pattern takes linear time, but thousands of large ones take minutes and gigabytes. A thread could be neither
stopped nor limited, and would share the event loop's interpreter.
"""

import asyncio
import os
import pickle
import socket
import struct
import subprocess
import sys
import weakref
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import bot
from bot.github.errors import Refused
from bot.jobs.rulebook_files import RulebookFiles
from bot.model import BadInput

_T = TypeVar("_T")

HEADER = struct.Struct("!I")
AVAILABLE = hasattr(os, "fork")
PROCESSOR_SECONDS = 5.0
# The share of the processor time that a call gets in each tier.
_TIERS = (1 / 16, 1 / 4, 1)
_BUSY_IN_A_TIER = 4
_BUSY_FOR_ONE_INSTALLATION = 2
_MAX_IDLE = 8
# What an interpreter may need in order to start.
_PASSED_ON = ("LD_LIBRARY_PATH", "PATH", "PYTHONHOME", "PYTHONUSERBASE", "SYSTEMROOT")


def _child_environment() -> dict[str, str]:
    """Enough to import this package, and no credential."""
    roots = [str(Path(bot.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    kept = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return kept | {"PYTHONPATH": os.pathsep.join(filter(None, roots))}


class _Forker:
    """The parent process of all sandboxes. Starting an interpreter takes a second, and a fork does not."""

    def __init__(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.jobs.sandbox.child"],
                env=_child_environment(),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        weakref.finalize(self, _stop, self._process, self._control)

    def is_running(self) -> bool:
        return self._process.poll() is None

    def fork(self) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [b"\0"], [theirs.fileno()])
        ours.setblocking(False)
        return ours


def _stop(process: "subprocess.Popen[bytes]", control: socket.socket) -> None:
    control.close()
    process.kill()
    process.wait()


@cache
def _forker() -> _Forker:
    return _Forker()


class SandboxPool:
    """Limits how many sandboxes work at once, also for one installation, and how many are kept idle.

    A call that outlasts its tier's processor time is run again in the next tier. Each tier has places of its
    own, so a quick call never waits for a slow one.
    """

    def __init__(self, seconds: float = PROCESSOR_SECONDS) -> None:
        self.seconds = seconds
        self._busy = [asyncio.Semaphore(_BUSY_IN_A_TIER) for _ in _TIERS]
        self._busy_for: dict[tuple[int, int | None], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_BUSY_FOR_ONE_INSTALLATION)
        )
        self._idle: dict[object, socket.socket] = {}
        weakref.finalize(self, _close_all, self._idle)

    @asynccontextmanager
    async def slot(self, tier: int, installation: int | None) -> AsyncIterator[None]:
        async with self._busy_for[tier, installation], self._busy[tier]:
            yield

    def take(self, key: object) -> socket.socket | None:
        return self._idle.pop(key, None)

    def keep(self, key: object, link: socket.socket) -> None:
        self._idle[key] = link
        if len(self._idle) > _MAX_IDLE:
            self._idle.pop(next(iter(self._idle))).close()


def _close_all(links: dict[object, socket.socket]) -> None:
    for link in links.values():
        link.close()


class Sandbox:
    """One version of one repository's files. Its process comes and goes as needed."""

    def __init__(self, sandboxes: SandboxPool, installation: int | None, files: RulebookFiles) -> None:
        self._pool = sandboxes
        self._installation = installation
        self._files = files
        self._key = object()
        self._asking = asyncio.Lock()
        self._tier = 0

    async def ask(self, function: Callable[..., _T], *arguments: Any) -> _T:
        """Returns `function(rulebook, *arguments)`, which must be a module's function."""
        async with self._asking:
            # A process may also end because it was idle or was killed, so there are always two tries.
            for tier in range(min(self._tier, len(_TIERS) - 2), len(_TIERS)):
                async with self._pool.slot(tier, self._installation):
                    kept = self._pool.take(self._key)
                    link = kept or await _new_link()
                    request = (
                        None if kept else self._files,
                        self._pool.seconds * _TIERS[tier],
                        function,
                        arguments,
                    )
                    try:
                        answer, seconds = await _exchange(link, request)
                    except ConnectionError:
                        self._tier = tier + 1
                        continue
                self._tier = sum(seconds > self._pool.seconds * share for share in _TIERS)
                self._pool.keep(self._key, link)
                if isinstance(answer, BadInput):
                    raise answer
                return cast(_T, answer)
        raise Refused(
            f"the repository's own responses need over {self._pool.seconds:g} s or too much memory for "
            "this issue, or failed on it: try them with `firstreply check`"
        )


async def _new_link() -> socket.socket:
    """Starts a process. Raises OSError if none starts, which is no fault of the repository's."""
    if not _forker().is_running():
        _forker.cache_clear()
    link = _forker().fork()
    try:
        await _received(link, 1)
    except BaseException:
        link.close()
        raise
    return link


def framed(value: object) -> bytes:
    """The value as it crosses the socket: pickled, after its length."""
    data = pickle.dumps(value)
    return HEADER.pack(len(data)) + data


async def _exchange(link: socket.socket, request: object) -> Any:
    try:
        await asyncio.get_running_loop().sock_sendall(link, framed(request))
        return pickle.loads(await _received(link, *HEADER.unpack(await _received(link, HEADER.size))))
    except BaseException:
        link.close()
        raise


async def _received(link: socket.socket, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (chunk := await asyncio.get_running_loop().sock_recv(link, size - len(data))):
            raise ConnectionError("the process ended")
        data += chunk
    return bytes(data)
