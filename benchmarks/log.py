"""What `firstreply log` costs: deliveries a second with and without it, and the database after a year.

Rate: the throughput benchmark's deliveries go to `firstreply serve` on SQLite, with the write limit lifted.
Rounds alternate between the service as it ships and one whose log stores nothing, and the median is shown.

Size: a year of 100 issues a day is stored in the service's tables, and pruned by it each week. Every issue
gets a label rule and three entries in the log, two with a long reason. Every other one gets a comment with two
findings. The size is SQLite's file, or the tables and indexes on PostgreSQL, with autovacuum's work done at
each pruning. Exits 1 if the rate falls by over a tenth, or a database reaches 20 MB.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
from dataclasses import replace
from datetime import date
from pathlib import Path

from benchmarks.throughput import deliveries, measure_firstreply
from bot.planning.feedback import IssueRef
from bot.store import record_tables
from bot.store.database import open_database
from bot.store.log import DecisionLog, LogEntry
from bot.store.records import Records
from tests.support.postgres import shared_postgres

_DAY = 86_400
_ISSUE = IssueRef(installation=5 * 10**7, repository_id=9 * 10**8, repository="o/provider", number=0)
_FINDINGS = ("azure-resource-provider-not-registered", "earlier-issue")
_SILENCE = "azure-vm-size-unprefixed matches, but the reporter has solved it"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "part", choices=["rate", "size", "serve"], help="`serve` is the service without its log"
    )
    parser.add_argument("--deliveries", type=int, default=4000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if options.part == "serve":
        _serve_without_log()
    else:
        sys.exit(not (_rate(options.deliveries, options.rounds) if options.part == "rate" else _size()))


def _serve_without_log():
    from bot.service import worker
    from bot.service.process import run_until_stopped
    from bot.settings import load_service_settings

    worker.is_decision = lambda job, outcome: False
    run_until_stopped(load_service_settings())


def _rate(count, rounds):
    runs = {"benchmarks.log": [], "bot": []}
    for _ in range(rounds):
        for module, results in runs.items():
            with deliveries(count) as given:
                results.append(measure_firstreply(*given, paced=False, module=module))
    (off, _, off_done), (on, _, on_done) = (
        map(statistics.median, zip(*each, strict=True)) for each in runs.values()
    )
    print(f"deliveries a second: {off:.0f} without the log, {on:.0f} with it ({on / off:.2f} x)")
    print(
        f"until all are done: {off_done:.0f} without the log, {on_done:.0f} with it ({on_done / off_done:.2f} x)"
    )
    return on >= 0.9 * off


def _size():
    with tempfile.TemporaryDirectory() as folder:
        urls = {"SQLite": f"sqlite:///{folder}/firstreply.db", "PostgreSQL": shared_postgres().new_database()}
        sizes = {name: asyncio.run(_megabytes_after_a_year(url)) for name, url in urls.items()}
    print(*(f"{name}: {size:.1f} MB" for name, size in sizes.items()), sep="\n")
    return max(sizes.values()) < 20


async def _megabytes_after_a_year(url):
    async with open_database(url) as database:
        records, log = Records(database), DecisionLog(database)
        for day in range(365):
            await _store_day(database, log, day)
            if day % 7 == 0:
                await records.prune(day * _DAY)
                if not database.path:
                    await database.outside_transaction(_vacuum)
        if not database.path:
            query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
            return float(await database.run(lambda it: it.exec_driver_sql(query).scalar())) / 1e6
    return sum(path.stat().st_size for path in Path(database.path).parent.iterdir()) / 1e6


def _vacuum(engine):
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM decisions, label_rules, replies, reply_responses")


async def _store_day(database, log, day):
    """The records go in as rows, since storing them one by one would take minutes."""
    now, numbers = day * _DAY, range(day * 100, day * 100 + 100)
    keys = [{"repository_id": _ISSUE.repository_id, "number": number} for number in numbers]
    rows = {
        record_tables.label_rules: [
            {**key, "response": "service-labels", "at": now, "removed": 0} for key in keys
        ],
        record_tables.replies: [
            {**key, "comment_id": 3 * 10**9, "at": now, "look_at": now} for key in keys[::2]
        ],
        record_tables.reply_responses: [
            {**key, "response": id, "checked": date(2026, 12, 1)} for key in keys[::2] for id in _FINDINGS
        ],
    }
    await database.run(lambda it: [it.execute(table.insert(), some).close() for table, some in rows.items()])
    replied = {
        "findings": (*_FINDINGS, "service-labels"),
        "labels": ("service/kubernetes-cluster", "known-cause"),
    }
    await asyncio.gather(
        *(
            log.add(LogEntry(at=now, issue=replace(_ISSUE, number=number), **entry))
            for number in numbers
            for entry in ({"reason": "replied", **replied}, {"reason": _SILENCE}, {"reason": _SILENCE})
        )
    )


if __name__ == "__main__":
    main()
