"""Random histories against the real ledger and gate. Commits are made up, and the oracle is kept apart in sets."""

import sqlite3
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from prgate.core.errors import PrgateError
from prgate.core.policy import ReviewPolicy
from prgate.core.user_settings import ModelSettings
from prgate.features.review import evidence as values
from prgate.features.review.evidence import CriticAnswer, Remark, Resolution, Reviewed, Silence
from prgate.features.review.findings import open_blockers
from prgate.features.review.quorum import Panel, critics_to_ask
from prgate.features.review.run import ledger
from prgate.features.review.run.marker import read_result, record_push, run_gate
from prgate.features.review.run.record import record_bypass, record_testimony, record_verdict
from prgate.store.migrations import STEPS

FAMILIES = {"a": "author", "b": "other", "c": "author"}
OUTCOMES = st.sampled_from(["clean", "clean", "fails", "blocks", "suggests", "fixes", "falls-back", "half-blocks"])


class Branch(NamedTuple):
    history: tuple[str, ...]
    diff: str


class Gate(RuleBasedStateMachine):
    @initialize(quorum=st.integers(1, 3), cross=st.booleans())
    def start(self, quorum, cross):
        policy = ReviewPolicy(tuple(FAMILIES), quorum, require_cross_model=cross, author_family="author")
        self.panel = Panel(policy, {name: ModelSettings("command", family=family) for name, family in FAMILIES.items()})
        self.db = sqlite3.connect(":memory:")
        self.db.executescript("".join(STEPS))
        self.ids = map(str, count())
        self.name, self.diffs = "feature", ["first"]
        self.branches = {self.name: Branch((next(self.ids),), "first")}
        self.answers = set()  # (diff, critic, family)
        self.raised = {}  # issue: the subject it was raised on
        self.waived, self.fixed, self.bypassed = set(), set(), set()
        self.markers = {}

    @property
    def subject(self):
        history, diff = self.branches[self.name]
        return Reviewed(self.name, history[-1], "main", diff, history=history)

    def evidence(self):
        return ledger.read_evidence(self.db, self.subject)

    @rule(pick=st.none() | st.integers(0, 9), amend=st.booleans())
    def commit(self, pick, amend):
        """A new diff, or a return to one that was seen before."""
        if pick is None:
            self.diffs.append(next(self.ids))
        diff = self.diffs[-1 if pick is None else pick % len(self.diffs)]
        self.branches[self.name] = Branch((*self.subject.history[: -1 if amend else None], next(self.ids)), diff)

    @rule()
    def rebase(self):
        self.branches[self.name] = Branch((next(self.ids),), self.subject.diff_id)

    @rule(name=st.sampled_from(["feature", "second", "42"]))
    def switch(self, name):
        self.branches.setdefault(name, self.branches[self.name])
        self.name = name

    @rule(rename=st.booleans())
    def try_to_shed_a_blocker(self, rename):
        """Random steps seldom line up like this: a commit under a new name, or an amend, which the critics pass."""
        if rename:
            self.switch(next(self.ids))
        self.commit(None, amend=not rename)
        self.review(["clean"] * 3)

    @rule()
    def fix_and_revert(self):
        before = self.diffs.index(self.subject.diff_id)
        self.commit(None, amend=False)
        self.review(["fixes"] * 3)
        self.commit(before, amend=False)
        self.review(["clean"] * 3)

    @rule()
    def push(self):
        self.markers[self.name] = self.subject.commit
        self.judge(record_push(self.db, self.panel, self.subject))

    @rule(outcomes=st.lists(OUTCOMES, min_size=3, max_size=3))
    def review(self, outcomes):
        asked = critics_to_ask(self.panel, self.subject, self.evidence(), FAMILIES)
        for critic, outcome in zip(asked, outcomes, strict=False):
            self.hear(critic, outcome)
        self.clear(moved=False, mismatch="")

    def hear(self, critic, outcome):
        subject, issue = self.subject, next(self.ids)
        severity = {"blocks": "critical", "half-blocks": "important", "suggests": "suggestion"}.get(outcome)
        remarks = (Remark(severity, "a.py", 1, issue),) if severity else ()
        if outcome.endswith("blocks"):
            self.raised[issue] = subject
        claimed = self.evidence().findings if outcome == "fixes" else ()
        self.fixed |= {each.remark.issue for each in claimed if each.diff_id != subject.diff_id}
        if outcome in ("fails", "half-blocks"):
            said = Silence(critic, "rate limit")
        else:
            said = CriticAnswer(critic, "full", critic, "author" if outcome == "falls-back" else FAMILIES[critic])
            self.answers.add((subject.diff_id, critic, said.family))
        record_testimony(self.db, subject, values.Testimony(said, remarks, tuple(each.id for each in claimed)))

    @precondition(lambda self: self.evidence().findings)
    @rule(
        pick=st.integers(0, 9),
        ruling=st.sampled_from(["disproved", "fixed", "agreed", "deferred"]),
        whole=st.booleans(),
    )
    def resolve(self, pick, ruling, whole):
        findings = self.evidence().findings
        finding = findings[pick % len(findings)]
        resolution = Resolution(ruling, "a reason" if whole or ruling == "deferred" else " ", "T-1" * whole)
        if not whole or (ruling == "fixed" and finding.diff_id == self.subject.diff_id):
            with pytest.raises(PrgateError):
                record_verdict(self.db, self.subject, finding.id, resolution)
            return
        record_verdict(self.db, self.subject, finding.id, resolution)
        if ruling == "agreed":
            self.waived.discard(finding.remark.issue)
        else:
            (self.fixed if ruling == "fixed" else self.waived).add(finding.remark.issue)

    @rule(really=st.integers(0, 3))
    def bypass(self, really):
        if not really:
            record_bypass(self.db, self.subject, "outage", "someone")
            self.bypassed.add(self.subject.commit)

    @rule(moved=st.booleans(), mismatch=st.sampled_from(["", "", "CI failed"]))
    def clear(self, moved, mismatch):
        result = run_gate(self.db, self.panel, self.subject, lambda: "x" if moved else self.subject.commit, mismatch)
        assert not (moved and result.decision.passes)
        assert not (mismatch and result.decision.verdict == "clean")
        self.judge(result)

    def judge(self, result):
        self.check(result)
        if result.decision.passes:
            self.markers.pop(self.name, None)

    def check(self, result):
        subject, policy = self.subject, self.panel.policy
        if result.decision.passes:
            assert self.markers.get(self.name, subject.commit) == subject.commit
        if result.decision.verdict == "bypassed":
            assert subject.commit in self.bypassed
        if result.decision.verdict != "clean":
            return
        here = [(critic, family) for diff, critic, family in self.answers if diff == subject.diff_id]
        assert len({critic for critic, _ in here}) >= policy.quorum
        assert not policy.require_cross_model or any(family != "author" for _, family in here)
        for issue, on in self.raised.items():
            if on.branch == subject.branch or on.diff_id == subject.diff_id or on.commit in subject.history:
                assert issue in self.waived or (issue in self.fixed and on.diff_id != subject.diff_id)

    @invariant()
    def status_is_never_a_false_green(self):
        self.check(read_result(self.db, self.panel, self.subject, self.subject.commit))

    @invariant()
    def only_a_pass_removes_a_marker(self):
        assert dict(self.db.execute("SELECT branch, commit_id FROM review_markers")) == self.markers

    def teardown(self):
        """The way out that the manual gives: review, resolve what is open, push."""
        if not hasattr(self, "db"):
            return
        # Two last bad rounds, from which there must be a way too.
        for outcomes in (["falls-back", "fails", "fails"], ["falls-back"] * 3, ["clean"] * 3):
            self.review(outcomes)
            self.status_is_never_a_false_green()
        for finding in open_blockers(self.evidence().findings, self.subject.diff_id):
            record_verdict(self.db, self.subject, finding.id, Resolution("disproved", "see the test"))
            self.waived.add(finding.remark.issue)
        self.push()
        result = read_result(self.db, self.panel, self.subject, self.subject.commit)
        assert (result.decision.verdict, result.pending) == ("clean", False)
        self.db.close()


TestGate = Gate.TestCase
TestGate.settings = settings(max_examples=200, stateful_step_count=40)
