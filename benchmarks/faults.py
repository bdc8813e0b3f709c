"""The long fault run: no issue may lose its reply or get two.

The issues call for a cause, a note, a question, a label alone, or several of these. They are opened in six
repositories of three installations while `firstreply serve`, with its real timings and the write limit lifted,
is killed with SIGKILL and started again. On PostgreSQL a `firstreply worker` runs beside it, and either may be
the victim. Half the kills come after the stand-in has stored a write and before it answers. A fifth of all API
calls fail: with a 5xx, an HTML page, a dropped connection or a hang, some after the write was kept, and some
with the write landing 5 s later. Of the rest, 4% get a passing 404 or 401, and 3% of writes a passing 422. The
stand-in never sends a delivery twice, so what was missed must be caught up. Exits 1 on any loss or double.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from tests.support.postgres import shared_postgres
from tests.support.storm import run_storm


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=["sqlite", "postgres"], action="append", help="default: both")
    options = parser.parse_args()
    harmed = False
    for database in options.database or ["sqlite", "postgres"]:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            url = (
                f"sqlite:///{folder}/firstreply.db"
                if database == "sqlite"
                else shared_postgres().new_database()
            )
            result = run_storm(
                url,
                Path(folder),
                issues=options.issues,
                kills=options.kills,
                seed=options.seed,
                fast=False,
                patience=3600,
            )
        print(
            f"{database}: {options.issues} issues, {result.kills} kills,"
            f" {result.failed_calls} of {result.calls} calls"
            f" failed, {result.missed_deliveries} deliveries missed, {time.monotonic() - started:.0f} s:"
            f" {result.lost} lost, {result.posted_twice} doubled, {result.unlabelled} unlabelled",
            flush=True,
        )
        harmed |= bool(result.lost or result.posted_twice or result.unlabelled)
    sys.exit(harmed)


if __name__ == "__main__":
    main()
