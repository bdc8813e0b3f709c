"""Random histories of one issue, with jobs that run at any time and may stop after any write."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.decide import Decision
from bot.matching.schema import Settings
from bot.model import Finding, Issue
from bot.planning.assessment import Assessment, RulebookSummary
from bot.planning.issue_state import IssueState
from bot.planning.marker import digest, read_marker
from bot.planning.plan import AcceptedCommand, AddLabels, DeleteComment, RemoveLabel, WriteComment, plan
from bot.planning.timeline import Account, LabelChange, Post, Timeline

BOT = "bot[bot]"
START = datetime(2026, 1, 1, tzinfo=UTC)
CERTAINTY = {"a": "certain", "b": "certain", "c": "likely", "d": "likely"}
LABELS = {"certain": "known-cause", "likely": "possible-cause"}
IDS = st.sampled_from(sorted(CERTAINTY))
LABEL_NAMES = st.sampled_from([*LABELS.values(), "bug"])


class History(RuleBasedStateMachine):
    @initialize(shared=st.booleans(), records=st.booleans(), causes=st.sets(IDS), late=st.booleans())
    def open(self, shared, records, causes, late):
        self.account = Account(login=BOT, shared=shared)
        self.records, self.recorded_id = records, None
        self.ticks = count(1)
        self.causes, self.edition = causes, 0
        self.wording, self.disabled = 0, set()
        self.posts, self.changes, self.labels = {}, [], []
        self.requests, self.wrongs = [], []
        self.labels_of_others, self.removed_by_people = set(), set()
        self.edited, self.known_deleted, self.written_for = {}, False, None
        if not late:
            self.job("answer", None)

    def finding(self, id):
        labels = (LABELS[CERTAINTY[id]], *(("bug",) if id == "a" else ()))
        return Finding(id=id, title=id, certainty=CERTAINTY[id], text=f"{id}/{self.wording}", labels=labels)

    def text(self):
        return f"{sorted(self.causes)} {self.edition}"

    def state(self):
        return IssueState(
            issue=Issue(title="t", author="reporter", labels=tuple(self.labels), created_at=START),
            timeline=Timeline(posts=tuple(self.posts.values()), label_changes=tuple(self.changes)),
            account=self.account,
            now=START,
            recorded_id=self.recorded_id,
        )

    def plan(self, policy):
        found = tuple(self.finding(id) for id in sorted(self.causes - self.disabled))
        rulebook = RulebookSummary(settings=Settings(), checked={}, live=frozenset(CERTAINTY) - self.disabled)
        assessment = Assessment(decision=Decision(findings=found), text_digest=digest(self.text()))
        return plan(self.state(), rulebook, assessment, policy, [*self.requests, *self.wrongs])

    def now(self):
        return START + timedelta(seconds=next(self.ticks))

    def post(self, author, body, **more):
        id = next(self.ticks)
        self.posts[id] = Post(id=id, author=author, body=body, updated_at=self.now(), **more)
        return id

    def own(self):
        return [post for post in self.posts.values() if post.author == BOT]

    def change(self, name, added, actor):
        self.changes.append(LabelChange(name=name, added=added, actor=actor, at=self.now()))
        (self.labels.append if added else self.labels.remove)(name)

    def apply(self, write):
        marker = self.state().marker
        ordered = any(order.id > marker.command for order in self.requests + self.wrongs)
        match write:
            case WriteComment(None, body):
                assert not self.own(), "a second comment"
                assert self.requests or not (self.known_deleted or self.wrongs), (
                    "posted against people's will"
                )
                id = self.post(BOT, body, by_bot=True)
                self.recorded_id, self.written_for = id if self.records else None, self.text()
            case WriteComment(id, body):
                assert ordered or self.text() != self.written_for, "updated though the issue is the same"
                assert ordered or not marker.silenced
                if not ordered:
                    gone = set(marker.findings) - set(read_marker(body).marker.findings)
                    assert not gone & self.disabled, "retracted because a response was disabled"
                    assert not gone & {finding.id for finding in marker.requested}
                if id in self.edited:
                    assert any(order.id > marker.command for order in self.wrongs), "overwrote an edit"
                    del self.edited[id]
                self.posts[id] = replace(self.posts[id], body=body, updated_at=self.now())
                self.written_for = self.text()
            case DeleteComment(id):
                assert id > self.own()[0].id
                del self.posts[id]
            case AddLabels(names):
                assert self.own(), "a label went on before the comment"
                assert not set(names) & (self.removed_by_people | set(self.labels))
                for name in names:
                    self.change(name, True, BOT)
            case RemoveLabel(name):
                assert name not in self.labels_of_others, "took off another's label"
                self.change(name, False, BOT)

    @rule(policy=st.sampled_from(["answer", "answer", "review", "tend"]), crash=st.none() | st.integers(0, 2))
    def job(self, policy, crash):
        writes = self.plan(policy).writes
        for index, write in enumerate(writes[:crash]):
            self.apply(write)
            assert self.plan(policy).writes == writes[index + 1 :], "a second run would do something else"
        if crash is None:
            self.requests = []
            assert not self.plan(policy).writes

    @rule(causes=st.sets(IDS), late=st.booleans())
    def reporter_edits(self, causes, late):
        self.causes, self.edition = causes, self.edition + 1
        if not late:
            self.job("answer", None)

    @rule(disabled=st.sets(IDS, max_size=2))
    def responses_change(self, disabled):
        self.wording, self.disabled = self.wording + 1, disabled

    @rule(who=st.sampled_from([("reporter", "NONE"), ("stranger", "NONE"), ("maintainer", "MEMBER")]))
    def someone_pastes_the_reply(self, who):
        self.post(who[0], self.own()[0].body if self.own() else "Hello.", association=who[1])

    @rule(id=st.none() | IDS)
    def maintainer_commands(self, id):
        comment_id = self.post("maintainer", "/firstreply", association="MEMBER")
        (self.requests if id else self.wrongs).append(AcceptedCommand(comment_id, id and self.finding(id)))

    @rule(name=LABEL_NAMES)
    def person_toggles_label(self, name):
        added = name not in self.labels
        self.change(name, added, "maintainer")
        (self.labels_of_others if added else self.removed_by_people).add(name)

    @precondition(lambda self: self.account.shared and not self.own() and not self.changes)
    @rule()
    def another_workflow_labels(self):
        self.change("bug", True, BOT)
        self.labels_of_others.add("bug")

    @precondition(lambda self: len(self.own()) == 1)
    @rule()
    def person_edits_the_reply(self):
        [own] = self.own()
        self.posts[own.id] = replace(own, body="A note.\n" + own.body)
        self.edited[own.id] = self.posts[own.id].body

    @precondition(lambda self: len(self.own()) == 1)
    @rule()
    def person_deletes_the_reply(self):
        del self.posts[self.own()[0].id]
        self.known_deleted = self.records or any(
            change.added and change.actor == BOT and change.name != "bug" for change in self.changes
        )

    @precondition(lambda self: len(self.own()) == 1 and self.own()[0].id not in self.edited)
    @rule()
    def a_write_lands_late(self):
        oldest = self.own()[0]
        self.post(BOT, oldest.body, by_bot=True)
        self.job("tend", None)
        assert [post.id for post in self.own()] == [oldest.id]

    @invariant()
    def at_most_three_findings(self):
        assert len(self.state().marker.findings) <= 3


TestAnyHistory = History.TestCase
TestAnyHistory.settings = settings(derandomize=True, max_examples=400, stateful_step_count=25, deadline=None)
