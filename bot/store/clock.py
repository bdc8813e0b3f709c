"""The clock that all processes on a database share, and what is done when it steps back."""

import time

import sqlalchemy as sa
import structlog

from bot.store.database import run_sql

_SMALLEST_STEP = 1.0
_LAST_TICK = "(SELECT covered_until FROM chores WHERE name = 'clock')"
_SHIFTS = (
    """UPDATE pacing
        SET held_until = held_until - :step, next_turn = next_turn - :step, next_write = next_write - :step""",
    "UPDATE recent_writes SET written_at = written_at - :step",
    "UPDATE reruns SET due_at = due_at - :step",
    "UPDATE chores SET started_at = started_at - :step",
)
_QUEUE_SHIFTS = {
    "sqlite": ("UPDATE jobs SET due_at = due_at - :step",),
    "postgresql": (
        """UPDATE procrastinate_jobs SET scheduled_at = scheduled_at - make_interval(secs => :step)
            WHERE scheduled_at IS NOT NULL""",
        "UPDATE procrastinate_workers SET last_heartbeat = last_heartbeat - make_interval(secs => :step)",
    ),
}


def clock(connection: sa.Connection) -> float:
    """The time in seconds since the epoch: this machine's on SQLite, and the server's on PostgreSQL.

    If it is earlier than the last `tick`, every stored deadline is first moved back by the difference.
    Otherwise replies would pause for as long.
    """
    if connection.dialect.name == "sqlite":
        now, ticked = time.time(), run_sql(connection, f"SELECT {_LAST_TICK}").scalar()
    else:
        query = f"SELECT extract(epoch FROM clock_timestamp())::float, {_LAST_TICK}"
        now, ticked = run_sql(connection, query).one()
    if ticked is not None and ticked - now > _SMALLEST_STEP:
        _step_back(connection, ticked, now)
    return now


def tick(connection: sa.Connection) -> None:
    """Stores the time, so that a step back from it is noticed, even after a restart."""
    statement = """
        INSERT INTO chores (name, covered_until) VALUES ('clock', :now)
        ON CONFLICT (name) DO UPDATE SET covered_until = :now
    """
    run_sql(connection, statement, now=clock(connection))


def _step_back(connection: sa.Connection, ticked: float, now: float) -> None:
    # Of several processes that notice the step, one moves the deadlines.
    claim = "UPDATE chores SET covered_until = :now WHERE name = 'clock' AND covered_until = :ticked"
    if run_sql(connection, claim, now=now, ticked=ticked).rowcount:
        for statement in (*_SHIFTS, *_QUEUE_SHIFTS[connection.dialect.name]):
            run_sql(connection, statement, step=ticked - now)
        structlog.get_logger().warning("clock stepped back", seconds=round(ticked - now))
