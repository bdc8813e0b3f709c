"""The real service with short waits, for a test's loop or as a process, which this module also is."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from bot.service.timings import Timings

FAST = Timings(
    first_retry=0.02,
    longest_retry=0.5,
    settle=0.8,
    lag=1.5,
    first_rerun=0.1,
    api_timeout=3,
    poll=0.05,
    heartbeat=0.2,
    stalled=2,
    soon=0.2,
    catch_up=2,
    grace=0.5,
)

KNOWN_CAUSE = (
    "Cannot create a Linux VM",
    "terraform apply fails:\n\n```\n"
    "Error: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure"
    "\n```\n",
)
NO_CAUSE = ("The plan shows a change every time", "Each plan wants to update the tags in place.")

_CHECKOUT = Path(__file__).parents[2]


def is_answered(issue):
    return len(issue.bot_comments) == 1 and issue.labels == ["known-cause"]


def settings_for(github, database_url, **more):
    return github.environment() | {
        "DATABASE_URL": database_url,
        "HOST": "127.0.0.1",
        "PORT": "0",
        "FIRSTREPLY_WRITES_PER_MINUTE": "1000000",
        **more,
    }


class Process:
    """`fast` runs this module in place of `firstreply`. Its log gathers in a file, across restarts."""

    def __init__(self, settings, log, *arguments, fast=True, module=None):
        module = module or (__name__ if fast else "bot")
        self._command = [sys.executable, "-m", module, *(arguments or ["serve"])]
        self._environment = os.environ | settings | {"PYTHONPATH": str(_CHECKOUT)}
        self._log = log
        self.child = None

    def __enter__(self):
        return self.spawn().ready()

    def __exit__(self, *_):
        self.kill()

    def spawn(self):
        with self._log.open("ab") as log:
            self._log_start = log.tell()
            self.child = subprocess.Popen(
                self._command, cwd=self._log.parent, env=self._environment, stdout=log, stderr=log
            )
        return self

    def ready(self):
        deadline = time.monotonic() + 60
        while not (started := [line for line in self.log.splitlines(True) if _says_started(line)]):
            assert self.child.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)
        self.url = f"http://127.0.0.1:{json.loads(started[0])['port']}"
        self.webhook = f"{self.url}/webhook"
        return self

    @property
    def log(self):
        with self._log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode()

    def get(self, path):
        try:
            with urllib.request.urlopen(self.url + path, timeout=30) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as answer:
            return answer.code, answer.read().decode()

    def metric(self, name):
        values = dict(line.rsplit(" ", 1) for line in self.get("/metrics")[1].splitlines())
        return float(values.get(f"firstreply_{name}", 0))

    def wait_until_idle(self, seconds=60):
        deadline = time.monotonic() + seconds
        while self.metric("queue_depth") or not self.metric("database_up"):
            assert time.monotonic() < deadline, self.log[-3000:]
            time.sleep(0.1)

    def kill(self):
        self.child.kill()
        self.child.wait()

    def stop(self):
        self.child.send_signal(signal.SIGTERM)
        return self.child.wait(30)


def _says_started(line):
    return '"event": "started"' in line and line.endswith("\n")


if __name__ == "__main__":
    from bot.service.process import run_until_stopped
    from bot.settings import load_service_settings

    run_until_stopped(load_service_settings(), webhooks=sys.argv[1] == "serve", timings=FAST)
