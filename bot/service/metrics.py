"""What the service counts for Prometheus. No label holds a repository's name or text from an issue."""

import functools
import itertools
import time

import prometheus_client
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.jobs.events import EVENTS
from bot.jobs.job import Outcome
from bot.store.queue import Backlog

_REPLY_BUCKETS = (0.25, 0.5, 1, 2.5, 5, 15, 30, 60, 300, 900, 3600, 21_600, 86_400)
# Repositories name their own responses, and must not be able to fill our memory with them.
_MOST_RESPONSES = 500


class Metrics:
    """One process's counters and gauges. It is also the GitHub client's Observer."""

    def __init__(self) -> None:
        prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        counter = functools.partial(Counter, namespace="firstreply", registry=registry)
        gauge = functools.partial(Gauge, namespace="firstreply", registry=registry)
        # Looking up a label costs more than counting, and these two count every delivery.
        self._deliveries = functools.cache(
            counter("deliveries", "Webhook deliveries, by what became of them.", ["event", "result"]).labels
        )
        self._jobs = functools.cache(
            counter("jobs", "Attempts at jobs, by how they ended.", ["result"]).labels
        )
        self._findings = counter("findings", "Findings, in first replies or in shadow.", ["response", "mode"])
        self._api_calls = counter("api_calls", "Calls to GitHub.", ["method", "route", "status"])
        self._quota = gauge("api_quota_remaining", "Calls left this hour, as last told.", ["installation"])
        self._database_up = gauge("database_up", "1 if the database answered this scrape.")
        self._depth = gauge("queue_depth", "Jobs that are waiting or running.")
        self._age = gauge("queue_age_seconds", "Time since the oldest unfinished job arrived.")
        self._failed = gauge("failed_jobs", "Jobs kept for `firstreply retry`.")
        self._time_to_reply = Histogram(
            "firstreply_time_to_reply_seconds",
            "From a delivery to its first reply.",
            buckets=_REPLY_BUCKETS,
            registry=registry,
        )
        self._responses: set[str] = set()
        # An alert on a counter's increase misses the first one, unless the counter was there before.
        for event, result in itertools.product(
            (*EVENTS, "other"), ("stored", "bad_signature", "unavailable")
        ):
            self._deliveries(event, result)

    def delivered(self, event: str, result: str) -> None:
        self._deliveries(event if event in EVENTS else "other", result).inc()

    def job_ended(self, result: str) -> None:
        self._jobs(result).inc()

    def replied(self, received_at: float, outcome: Outcome) -> None:
        self._time_to_reply.observe(max(0.0, time.time() - received_at))
        self._count_findings(outcome.findings, "live")

    def job_done(self, outcome: Outcome) -> None:
        self.job_ended("done")
        self._count_findings(outcome.shadowed, "shadow")

    def _count_findings(self, responses: tuple[str, ...], mode: str) -> None:
        for response in responses:
            if len(self._responses) < _MOST_RESPONSES:
                self._responses.add(response)
            self._findings.labels(response if response in self._responses else "other", mode).inc()

    def api_called(self, method: str, route: str, status: int | None, seconds: float) -> None:
        self._api_calls.labels(method, route, status or "none").inc()

    def quota_seen(self, installation: int, remaining: int) -> None:
        self._quota.labels(installation).set(remaining)

    def queue_seen(self, backlog: Backlog, failed: int) -> None:
        self._database_up.set(1)
        self._depth.set(backlog.jobs)
        self._age.set(max(0.0, time.time() - backlog.oldest) if backlog.oldest else 0)
        self._failed.set(failed)

    def queue_unseen(self) -> None:
        self._database_up.set(0)

    def render(self) -> bytes:
        return generate_latest(self._registry)
