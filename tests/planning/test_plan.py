"""Random histories of one issue, with jobs that run at any time and may stop after any write."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.decide import Decision, ResponseResult
from bot.facts import Unknown
from bot.matching.schema import Settings
from bot.model import Finding, Issue
from bot.planning.assessment import Assessment, ResponseSummary, RulebookSummary
from bot.planning.draft import AcceptedCommand
from bot.planning.issue_state import IssueState
from bot.planning.marker import digest, read_marker
from bot.planning.plan import AddLabels, DeleteComment, RemoveLabel, WriteComment, plan
from bot.planning.timeline import Account, LabelChange, Post, Timeline
from bot.replying.compose import LIMITS

BOT = "bot[bot]"
START = datetime(2026, 1, 1, tzinfo=UTC)
CERTAIN, LIKELY, WAITING = "known-cause", "possible-cause", "needs-information"
# By id: the kind, the certainty and the labels.
RESPONSES = {
    "a": ("cause", "certain", (CERTAIN, "bug")),
    "b": ("cause", "certain", (CERTAIN,)),
    "c": ("cause", "likely", (LIKELY,)),
    "d": ("cause", "likely", (LIKELY,)),
    "m": ("note", "certain", ()),
    "n": ("note", "certain", ("crash",)),
    "o": ("note", "certain", ()),
    "p": ("question", "certain", (WAITING,)),
    "q": ("question", "certain", (WAITING,)),
    "r": ("label", "certain", ("service",)),
    "s": ("label", "certain", ("crash", "service")),
}
LOOKS_UP = {"d", "m"}
IDS = st.sampled_from(sorted(RESPONSES))
APPLYING = st.sets(IDS, max_size=5)
LABEL_NAMES = st.sampled_from([CERTAIN, LIKELY, WAITING, "bug", "crash", "service"])


def of_kind(kind, ids):
    return {id for id in ids if RESPONSES[id][0] == kind}


class History(RuleBasedStateMachine):
    @initialize(shared=st.booleans(), records=st.booleans(), applying=APPLYING, late=st.booleans())
    def open(self, shared, records, applying, late):
        self.account = Account(login=BOT, shared=shared)
        self.records, self.recorded_id = records, None
        self.ticks = count(1)
        self.applying, self.edition = applying, 0
        self.wording, self.disabled, self.outage = 0, set(), False
        self.posts, self.changes, self.labels = {}, [], []
        self.requests, self.wrongs = [], []
        self.labels_of_others, self.removed_by_people = set(), set()
        self.edited, self.known_deleted, self.written_for = {}, False, None
        self.ever_posted, self.ever_requested, self.answered = False, False, False
        self.first_run, self.ever_deleted = True, False
        if not late:
            self.job("answer", None)
        self.first_run = False

    def finding(self, id):
        kind, certainty, labels = RESPONSES[id]
        text = "" if kind == "label" else f"{id}/{self.wording}"
        return Finding(id=id, kind=kind, title=id, certainty=certainty, text=text, labels=labels)

    def text(self):
        return f"{sorted(self.applying)} {self.edition}"

    def state(self):
        return IssueState(
            issue=Issue(title="t", author="reporter", labels=tuple(self.labels), created_at=START),
            timeline=Timeline(posts=tuple(self.posts.values()), label_changes=tuple(self.changes)),
            account=self.account,
            now=START,
            recorded_id=self.recorded_id,
            knows_past=self.records or self.first_run,
        )

    def plan(self, policy):
        results = {
            id: ResponseResult(finding=self.finding(id)) for id in sorted(self.applying - self.disabled)
        }
        for id in LOOKS_UP & results.keys():
            posted = next((each for each in self.state().marker.looked_up if each.id == id), None)
            failed = ResponseResult(finding=posted, facts={id: Unknown("an outage")}, undecided=True)
            results[id] = failed if self.outage else replace(results[id], facts={id: "an answer"})
        decision = Decision(
            findings=tuple(filter(None, (each.finding for each in results.values()))), results=results
        )
        responses = {
            id: ResponseSummary(kind=kind, labels=labels, live=id not in self.disabled)
            for id, (kind, _, labels) in RESPONSES.items()
        }
        return plan(
            self.state(),
            RulebookSummary(settings=Settings(), responses=responses),
            Assessment(decision=decision, text_digest=digest(self.text())),
            policy,
            [*self.requests, *self.wrongs],
        )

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
        if isinstance(write, WriteComment):
            self.check_new_findings(set(read_marker(write.body).marker.findings) - set(marker.findings))
        match write:
            case WriteComment(None, body):
                assert not self.own(), "a second comment"
                assert self.requests or not (self.known_deleted or self.wrongs), (
                    "posted against people's will"
                )
                shown = read_marker(body).marker.findings
                assert shown, "a comment on account of a label rule"
                assert ordered or of_kind("cause", shown) or not self.ever_posted, "a deleted note came back"
                id, self.ever_posted = self.post(BOT, body, by_bot=True), True
                self.recorded_id, self.written_for = id if self.records else None, self.text()
            case WriteComment(id, body):
                assert ordered or self.text() != self.written_for, "updated though the issue is the same"
                assert ordered or not marker.silenced
                if not ordered:
                    gone = set(marker.findings) - set(read_marker(body).marker.findings)
                    assert not gone & self.disabled, "retracted because a response was disabled"
                    if gone & self.applying & LOOKS_UP:
                        [kind] = {RESPONSES[id][0] for id in gone & self.applying & LOOKS_UP} - {"note"} or [
                            "note"
                        ]
                        shown = of_kind(kind, read_marker(body).marker.findings)
                        assert len(shown) == LIMITS[kind], "retracted because a lookup failed"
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
                assert self.own() or set(names) <= {"crash", "service"}, "a label went on before the comment"
                assert not set(names) & (self.removed_by_people | set(self.labels))
                for name in names:
                    once = name == "service" or (name == WAITING and not self.ever_requested)
                    assert not (once and self.state().changes_of(name)), "added a second time"
                    self.change(name, True, BOT)
            case RemoveLabel(name):
                assert name not in self.labels_of_others, "took off another's label"
                assert name != "service", "took off a rule's label"
                self.change(name, False, BOT)

    def check_new_findings(self, new):
        assert not of_kind("label", new)
        if not self.ever_requested:
            assert not (self.answered and (of_kind("note", new) or of_kind("question", new))), (
                "spoke over a maintainer"
            )
            assert not (of_kind("question", new) and self.state().marker.questions), "asked a second time"

    @rule(policy=st.sampled_from(["answer", "answer", "review", "tend"]), crash=st.none() | st.integers(0, 2))
    def job(self, policy, crash):
        writes = self.plan(policy).writes
        for index, write in enumerate(writes[:crash]):
            self.apply(write)
            assert self.plan(policy).writes == writes[index + 1 :], "a second run would do something else"
        if crash is None:
            self.requests = []
            assert not self.plan(policy).writes
            if policy != "tend":
                self.check_nothing_is_missing()

    def check_nothing_is_missing(self):
        live = self.applying - self.disabled
        if of_kind("label", live):
            assert "service" in {*self.labels, *self.removed_by_people}, "a label rule was not applied"
        untouched = not (self.ever_posted or self.answered or self.wrongs)
        assert not (untouched and live & {"a", "b", "c"}), "a label passed for a deleted comment"

    @rule(applying=APPLYING, late=st.booleans(), outage=st.booleans())
    def reporter_edits(self, applying, late, outage):
        self.applying, self.edition, self.outage = applying, self.edition + 1, outage
        if not late:
            self.job("answer", None)
            if not of_kind("question", applying | self.disabled) and not self.ever_requested:
                self.check_not_waiting()

    @rule()
    def reporter_comments(self):
        asked = (
            bool(self.state().marker.questions or (self.recorded_id and not self.own())) and not self.requests
        )
        self.post("reporter", "Here you are.")
        self.edition += 1
        self.job("answer", None)
        if asked:
            self.check_not_waiting()

    def check_not_waiting(self):
        """Under a shared account only the marker shows that the label is ours, and with no records too."""
        first = self.state().changes_of(WAITING)[:1]
        ours = WAITING not in self.labels_of_others and first and first[0].actor == BOT
        if ours and not self.ever_deleted:
            assert WAITING not in self.labels, "still waits for an answer"
        elif ours and self.records and not self.account.shared and not self.ever_requested:
            assert WAITING not in self.labels, "still waits, since the comment was deleted"

    @rule(disabled=st.sets(IDS, max_size=2))
    def responses_change(self, disabled):
        self.wording, self.disabled = self.wording + 1, disabled

    @rule(who=st.sampled_from([("reporter", "NONE"), ("stranger", "NONE"), ("maintainer", "MEMBER")]))
    def someone_pastes_the_reply(self, who):
        self.post(who[0], self.own()[0].body if self.own() else "Hello.", association=who[1])
        self.answered |= who[0] == "maintainer"

    @rule(id=st.none() | IDS)
    def maintainer_commands(self, id):
        comment_id = self.post("maintainer", "/firstreply", association="MEMBER")
        self.answered, self.ever_requested = True, self.ever_requested or id is not None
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
        self.ever_deleted = True
        self.known_deleted = self.records or any(
            change.added and change.actor == BOT and change.name in (CERTAIN, LIKELY)
            for change in self.changes
        )

    @precondition(lambda self: len(self.own()) == 1 and self.own()[0].id not in self.edited)
    @rule()
    def a_write_lands_late(self):
        oldest = self.own()[0]
        self.post(BOT, oldest.body, by_bot=True)
        self.job("tend", None)
        assert [post.id for post in self.own()] == [oldest.id]

    @invariant()
    def within_the_limits(self):
        shown = self.state().marker.findings
        assert len(of_kind("cause", shown)) <= 3 and len(of_kind("note", shown)) <= 2
        assert self.ever_requested or not (of_kind("question", shown) and {"a", "b"} & set(shown))


TestAnyHistory = History.TestCase
TestAnyHistory.settings = settings(derandomize=True, max_examples=400, stateful_step_count=25, deadline=None)
