"""The process behind the sandboxes. It loads the built-ins once, and forks for each socket that it is sent.

Each fork holds one rulebook and runs calls on it. All of them end when their socket closes, so none
outlives the service, however that ends.
"""

import gc
import os
import pickle
import resource
import signal
import socket
import sys
import time
from contextlib import suppress

from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.sandbox.pool import HEADER, framed
from bot.model import BadInput

_MAX_MEMORY = 512 * 1024 * 1024
_IDLE_SECONDS = 600


def _serve_forks(control: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    # A host signals every process as it stops, and the service's last jobs still need their answers.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # What is compiled here, every fork has for nothing.
    RulebookFiles().load().candidates("")
    gc.freeze()
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as link:
            if os.fork() == 0:
                try:
                    control.close()
                    _answer(link)
                finally:
                    os._exit(0)


def _answer(link: socket.socket) -> None:
    os.nice(10)
    # Not every system lets a process limit its memory.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    link.settimeout(_IDLE_SECONDS)
    link.sendall(b"\1")
    stream = link.makefile("rb")
    rulebook = None
    while header := stream.read(HEADER.size):
        files, seconds, function, arguments = pickle.loads(stream.read(*HEADER.unpack(header)))
        # It counts processor time, so a busy machine does not trip it, and it ends even a call into RE2.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        started = time.process_time()
        try:
            rulebook = rulebook or files.load()
            started = time.process_time()
            answer = function(rulebook, *arguments)
        except BadInput as error:
            answer = BadInput(str(error))
        link.sendall(framed((answer, time.process_time() - started)))


if __name__ == "__main__":
    _serve_forks(socket.socket(fileno=sys.stdin.fileno()))
