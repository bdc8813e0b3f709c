"""Deliveries a second and peak memory, beside a bare aiohttp and gidgethub receiver and a Probot 14 app.

Each server in turn gets the same signed 12 KB `issues.opened` deliveries, all for different issues and one in
ten with a known cause, on 32 connections. The first tenth warms it up and is not timed. The rivals store
nothing and call nothing. firstreply is `firstreply serve` on SQLite, logging to a file, with its worker
answering on the stand-in, which runs on the same machine. It is measured twice: as it ships, where the write
pacing soon makes jobs wait in the queue, and with the pacing lifted. Either way most jobs run after the
burst, since the worker gives way to deliveries: `all done` is the rate up to the end of the last job. Rounds
alternate between the servers, and the median is shown.
Memory is the process's peak resident size. Needs Linux, Node.js and npm.
"""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.load import request_for, send_all
from tests.support.postgres import free_port
from tests.support.service import KNOWN_CAUSE, NO_CAUSE, Process, is_answered, settings_for
from tests.support.standin.server import StandIn

_RIVALS = Path(__file__).with_name("rivals")
_PROBOT = Path(__file__).parents[1] / ".cache" / "probot"
_DELIVERY_BYTES = 12 * 1024
_CONNECTIONS = 32


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deliveries", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    _install_probot()
    servers = {
        "bare receiver": lambda *given: _rival([sys.executable, _RIVALS / "bare.py"], *given),
        "Probot 14": lambda *given: _rival(["node", "node_modules/.bin/probot", "run", "./app.mjs"], *given),
        "firstreply": lambda *given: measure_firstreply(*given, paced=True),
        "firstreply, unpaced": lambda *given: measure_firstreply(*given, paced=False),
    }
    results = {name: [] for name in servers}
    for _ in range(options.rounds):
        for name, measure in servers.items():
            with deliveries(options.deliveries) as given:
                results[name].append(measure(*given))
    medians = {name: list(map(statistics.median, zip(*runs, strict=True))) for name, runs in results.items()}
    bare, probot = medians["bare receiver"], medians["Probot 14"]
    print(f"{'':20}  a second  x bare  x Probot  peak MB  x Probot  all done")
    for name, (rate, memory, *done) in medians.items():
        ratios = f"{rate / bare[0]:7.2f} {rate / probot[0]:9.2f} {memory:8.0f} {memory / probot[1]:9.2f}"
        print(f"{name:20} {rate:9.0f} {ratios}", *(f"{it:7.0f}/s" for it in done))


@contextmanager
def deliveries(count):
    with StandIn() as github:
        github.limits.per_hour = 10**9
        repository = github.add_repository()
        room = _DELIVERY_BYTES - len(github.reporter.open_issue(repository, "").delivery.body)
        issues = [github.reporter.open_issue(repository, *_text(n, room)) for n in range(count + count // 10)]
        yield github, issues, [request_for(issue.delivery) for issue in issues]


def _text(number, room):
    title, body = NO_CAUSE if number % 10 else KNOWN_CAUSE
    block = 'resource "azurerm_subnet" "s{0}" {{\n  name             = "subnet-{1}-{0}"\n'
    block += '  address_prefixes = ["10.{0}.0.0/24"]\n  resource_group_name = var.group\n}}\n\n'
    blocks = (room - len(title + body)) // (len(block) + 16)
    configuration = "".join(block.format(n, number) for n in range(blocks))
    return title, f"{body}\n\n### Terraform Configuration Files\n\n```hcl\n{configuration}```\n"


def _timed(port, requests, after_warm_up=lambda: None):
    warm_up = len(requests) // 11
    send_all(port, requests[:warm_up], _CONNECTIONS)
    after_warm_up()
    started, seconds, statuses = send_all(port, requests[warm_up:], _CONNECTIONS)
    assert statuses.keys() <= {200, 202}, statuses
    return statuses.total(), started, seconds


def measure_firstreply(github, issues, requests, *, paced, module="bot"):
    with tempfile.TemporaryDirectory() as folder:
        settings = settings_for(github, f"sqlite:///{folder}/firstreply.db", PORT=str(port := free_port()))
        settings["FIRSTREPLY_WRITES_PER_MINUTE"] = "60" if paced else "100000000"
        with Process(settings, Path(folder, "serve.log"), module=module) as serve:
            if paced:
                count, _, seconds = _timed(port, requests)
                return count / seconds, _peak_megabytes(serve.child.pid)
            count, started, seconds = _timed(port, requests, serve.wait_until_idle)
            serve.wait_until_idle(600)
            done = count / (time.time() - started)
            assert [issue for issue in issues if is_answered(issue)] == issues[::10]
            return count / seconds, _peak_megabytes(serve.child.pid), done


def _rival(command, github, issues, requests):
    settings = github.environment() | {"HOST": "127.0.0.1", "PORT": str(port := free_port())}
    settings |= {
        "APP_ID": str(github.app.id),
        "PRIVATE_KEY": github.app.private_key,
        "WEBHOOK_SECRET": github.app.webhook_secret,
        "WEBHOOK_PATH": "/webhook",
        "GHE_HOST": github.url.removeprefix("http://"),
        "GHE_PROTOCOL": "http",
        "NODE_ENV": "production",
        "LOG_LEVEL": "warn",
    }
    with subprocess.Popen(command, cwd=_PROBOT, env=os.environ | settings) as server:
        try:
            _wait_for(port)
            count, _, seconds = _timed(port, requests)
            return count / seconds, _peak_megabytes(server.pid)
        finally:
            server.kill()


def _wait_for(port):
    for _ in range(600):
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens on port {port}")


def _peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _install_probot():
    if not (_PROBOT / "node_modules" / "probot").exists():
        _PROBOT.mkdir(parents=True, exist_ok=True)
        (_PROBOT / "package.json").write_text('{"private": true}')
        subprocess.run(["npm", "install", "--loglevel=error", "probot@14"], cwd=_PROBOT, check=True)
    shutil.copy(_RIVALS / "probot.mjs", _PROBOT / "app.mjs")


if __name__ == "__main__":
    main()
