#!/usr/bin/env bash
# The two steps of action.yml: `install` fetches the few libraries that the step imports, and `run` runs it
# from the action's own folder. Neither builds a wheel or an environment, since the reporter waits for both.
set -euo pipefail
libraries=$RUNNER_TEMP/firstreply

# On self-hosted and container runners, setup-python's build does not find its libpython by itself.
prefix=$(dirname "$(dirname "$PYTHON")")
export LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# -I and -P keep the working folder, which may hold a pull request's files, off Python's path.
case $1 in
  install)
    rm -rf "$libraries"
    # pip spends most of its time reading the index, on one core, so several share the list.
    grep -v '^#' "$GITHUB_ACTION_PATH/requirements-action.txt" | xargs -n 4 -P 4 \
      "$PYTHON" -I -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
      --no-deps --no-compile --target "$libraries"
    ;;
  run)
    PYTHONPATH=$GITHUB_ACTION_PATH:$libraries exec "$PYTHON" -P -S -m bot.action --app-slug "$APP_SLUG"
    ;;
esac
