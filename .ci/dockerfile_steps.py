"""Runs the Dockerfile's steps without Docker: `dockerfile_steps.py CHECKOUT EMPTY_FOLDER`.

The folder stands for the image's root, and a virtual environment for its Python. USER is checked but not
switched to. The service is then started as the image would start it, and put to the image's health check.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import venv
from pathlib import Path


def build(checkout, root):
    """Returns the arguments of the instructions that only describe the image, its environment and folder."""
    context = root / "context"
    context.mkdir(parents=True)
    for name in re.findall(r"(?m)^!(.+)", (checkout / ".dockerignore").read_text()):
        (shutil.copytree if (checkout / name).is_dir() else shutil.copy)(checkout / name, context / name)
    venv.create(root / "python", with_pip=True)
    environment = os.environ | {"PATH": f"{root}/python/bin:{os.environ['PATH']}"}
    image, folder = {}, root
    for instruction, rest in re.findall(r"(?m)^([A-Z]+) (.+)", (checkout / "Dockerfile").read_text()):
        if instruction == "WORKDIR":
            (folder := root / rest.lstrip("/")).mkdir(exist_ok=True)
        elif instruction == "COPY":
            subprocess.run(
                ["cp", "-R", *rest.split()[:-1], folder / rest.split()[-1]], cwd=context, check=True
            )
        elif instruction == "RUN":
            subprocess.run(
                rest.replace(" /", f" {root}/"), shell=True, cwd=folder, env=environment, check=True
            )
        elif instruction == "ENV":
            environment.update([rest.split("=", 1)])
        else:
            assert instruction in ("FROM", "VOLUME", "USER", "EXPOSE", "HEALTHCHECK", "ENTRYPOINT", "CMD"), (
                instruction
            )
            image[instruction] = rest
    return image, environment, folder


def run(image, environment, folder):
    assert int(image["USER"].partition(":")[0]) != 0
    assert folder.stat().st_mode & 0o002, "the user cannot write in the working folder"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    environment = environment | {
        "HOST": "127.0.0.1",
        "PORT": str(port),
        "DATABASE_URL": "",
        "GITHUB_APP_ID": "1",
        "GITHUB_WEBHOOK_SECRET": "made up",
        "GITHUB_PRIVATE_KEY": subprocess.check_output(["openssl", "genrsa", "2048"], text=True),
        # Its calls to GitHub come back to itself, and get a 404.
        "GITHUB_API_URL": f"http://127.0.0.1:{port}",
    }
    health_check = json.loads(image["HEALTHCHECK"].partition("CMD")[2])

    def is_healthy():
        return subprocess.run(health_check, env=environment, capture_output=True).returncode == 0

    assert not is_healthy()
    command = json.loads(image["ENTRYPOINT"]) + json.loads(image["CMD"])
    with subprocess.Popen(command, cwd=folder, env=environment) as service:
        try:
            deadline = time.monotonic() + 60
            while not is_healthy():
                assert service.poll() is None and time.monotonic() < deadline, "it never became healthy"
                time.sleep(0.5)
        finally:
            service.terminate()
    assert service.returncode == 0 and (folder / "firstreply.db").exists()


if __name__ == "__main__":
    run(*build(*(Path(argument).resolve() for argument in sys.argv[1:])))
