"""The gate's property test, for rounds that cover only part of a diff.

The critics are honest, and know only what their prompts show. The oracle looks at the whole commit. So a pass on a
faulty commit means that prgate hid a fault from them, or lost what they said.
"""

import json
import re
import sqlite3
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from prgate.core.diff import Diff
from prgate.core.policy import ReviewPolicy
from prgate.core.user_settings import ModelSettings
from prgate.features.review import evidence as values
from prgate.features.review.context.gathering import gather
from prgate.features.review.evidence import CriticAnswer, Resolution, Reviewed, Silence
from prgate.features.review.findings import open_blockers
from prgate.features.review.questions import CriticBrief, questions_for
from prgate.features.review.quorum import Panel, critics_to_ask
from prgate.features.review.rounds import Basis, later_round
from prgate.features.review.run import ledger
from prgate.features.review.run.marker import read_result, run_gate
from prgate.features.review.run.record import last_coverage, record_testimony, record_verdict
from prgate.store.migrations import STEPS
from tests.review.desk import finding
from tests.review.trees import diff_of, source_of

BASE = {"rates.py": "OLD_RATE = 1\n", "a.py": "A = 0\n"}
# The forms that each file can take. None takes it out of the diff.
FORMS = {
    "a.py": [None, "A = 1\n", "A = 2\n", "A = 1 / 0\n", "A = 2 / 0\n"],
    "b.py": [None, "B = 1\n", "B = 1 / 0\n"],
    "rates.py": [None, "def night_rate():\n    return 1\n", "def day_rate():\n    return 1\n"],
    "bill.py": [None, "from rates import night_rate\n"],
}
FIRST = {"a.py": "A = 1\n", "b.py": "B = 1\n", "rates.py": FORMS["rates.py"][1], "bill.py": FORMS["bill.py"][1]}
EDITS = st.sampled_from([(path, form) for path, forms in FORMS.items() for form in forms])
CRITICS = ("x", "y")
WHO_ANSWERS = st.sampled_from([CRITICS, CRITICS, ("x",), ("y",)])


def faults_in(tree):
    faulty = {path for path, text in tree.items() if "/ 0" in text}
    return faulty | ({"bill.py"} if "bill.py" in tree and "night_rate" not in tree["rates.py"] else set())


def honest_reply(prompt):
    """Also gives the files that the prompt's diff shows."""
    diff = prompt[prompt.index("\n<<<diff ") :]
    shown = dict(re.findall(r"(?ms)^=== (\S+) (.*?)(?=^=== |\Z)", diff))
    findings = [
        finding(file=path, issue="Divides by zero.") for path, text in shown.items() if re.search(r"\+.*/ 0", text)
    ]
    if "`night_rate` is defined nowhere" in prompt:
        findings.append(finding(file="bill.py", issue="The import fails."))
    sound = shown.keys() - {each["file"] for each in findings}
    fixed = [id for id, path in re.findall(r"(?m)^(\w-\d+) \(\w+\) (\S+):1: ", prompt) if path in sound]
    return json.dumps({"findings": findings, "fixed": fixed}), shown.keys()


class Rounds(RuleBasedStateMachine):
    @initialize(quorum=st.integers(1, 2))
    def start(self, quorum):
        self.panel = Panel(ReviewPolicy(CRITICS, quorum), dict.fromkeys(CRITICS, ModelSettings("command")))
        self.db = sqlite3.connect(":memory:")
        self.db.executescript("".join(STEPS))
        self.ids = map(str, count())
        self.trees, self.by_diff = {}, {}
        self.name, self.histories = "feature", {"feature": ()}
        self.readers = {critic: critic for critic in CRITICS}
        self.read = set()  # (reader, the id of one file's change)
        self.waived = set()  # (path, text)
        self.move_to(FIRST)
        self.review(CRITICS)

    def move_to(self, tree, *, squash=False):
        commit = next(self.ids)
        self.trees[commit] = self.by_diff[diff_of(BASE, tree).content_id] = tree
        self.histories[self.name] = (*(() if squash else self.histories[self.name]), commit)

    @property
    def tree(self):
        return self.trees[self.histories[self.name][-1]]

    @property
    def subject(self):
        history = self.histories[self.name]
        return Reviewed(self.name, history[-1], "main", diff_of(BASE, self.tree).content_id, history=history)

    def evidence(self):
        return ledger.read_evidence(self.db, self.subject, earlier_suggestions=True)

    def blockers(self):
        return open_blockers(self.evidence().findings, self.subject.diff_id)

    @rule(edits=st.lists(EDITS, min_size=1, max_size=2), squash=st.booleans(), who=st.none() | WHO_ANSWERS)
    def commit(self, edits, squash, who):
        tree = BASE | {path: text for path, text in (self.tree | dict(edits)).items() if text}
        if tree != BASE:
            self.move_to(tree, squash=squash)
        if who:
            self.review(who)

    @rule(pick=st.integers(0, 30))
    def go_back(self, pick):
        self.move_to(self.trees[list(self.trees)[pick % len(self.trees)]])

    @rule(name=st.sampled_from(["feature", "second"]))
    def switch(self, name):
        self.histories.setdefault(name, self.histories[self.name])
        self.name = name

    @rule(critic=st.sampled_from(CRITICS))
    def change_a_model(self, critic):
        self.readers[critic] = next(self.ids)

    @rule(who=WHO_ANSWERS)
    def call_everything_fixed(self, who):
        """A trivial commit, and a `--fixed` for each blocker, true or not."""
        self.move_to(self.tree | {"note.py": f"NOTE = {next(self.ids)}\n"})
        for each in self.blockers():
            record_verdict(self.db, self.subject, each.id, Resolution("fixed", "trust me"))
        self.review(who)

    @rule()
    def disprove(self):
        for each in self.blockers()[:1]:
            record_verdict(self.db, self.subject, each.id, Resolution("disproved", "it is meant"))
            self.waived |= {(said.file, self.by_diff[diff][said.file]) for _, diff, said in each.reports}

    @rule(who=WHO_ANSWERS)
    def review(self, who):
        subject, evidence = self.subject, self.evidence()
        asked = critics_to_ask(self.panel, subject, evidence, {})
        # Every brief is made before any answer is stored, as when critics run side by side.
        heard = [
            self.hear(name, evidence) if name in who else values.Testimony(Silence(name, "down")) for name in asked
        ]
        for testimony in heard:
            record_testimony(self.db, subject, testimony)
        run_gate(self.db, self.panel, subject, lambda: subject.commit)

    def hear(self, critic, evidence):
        subject, reader, source = self.subject, self.readers[critic], source_of(self.tree)
        files = diff_of(BASE, self.tree).files
        brief = CriticBrief(files, "full", subject.diff_id, {}, evidence.findings, source)
        if earlier := last_coverage(self.db, subject, critic, reader):
            commit, diff_id, coverage = earlier
            then = self.trees[commit]
            basis = Basis(coverage, diff_id, diff_of(BASE, then).files, source_of(then), diff_of(then, self.tree).files)
            paths = {file.path for file in files}
            brief = brief._replace(round=later_round(basis, files, paths, source, evidence.findings, subject.diff_id))
        (question,) = questions_for(brief._replace(context=gather(source, brief.to_read, "")))
        reply, shown = honest_reply(question.prompt)
        changes = {file.path: (reader, Diff([file]).content_id) for file in files}
        self.read |= {changes[path] for path in shown & changes.keys()}
        assert self.read.issuperset(changes.values()), "an answer covers a change that its model never read"
        remarks, fixed = question.read(reply)
        coverage = brief.coverage(reader, "base", fixed)
        return values.Testimony(CriticAnswer(critic, "full"), remarks, fixed, coverage=coverage)

    @invariant()
    def a_faulty_commit_never_passes(self):
        if read_result(self.db, self.panel, self.subject, self.subject.commit).decision.passes:
            assert {(path, self.tree[path]) for path in faults_in(self.tree)} <= self.waived

    def teardown(self):
        """Mending every fault reaches clean, with no verdict by hand."""
        if not hasattr(self, "db"):
            return
        mended = {"a.py": "A = 3\n", "b.py": "B = 3\n", "note.py": "NOTE = None\n"}
        self.move_to(FIRST | mended)
        self.review(CRITICS)
        assert read_result(self.db, self.panel, self.subject, self.subject.commit).decision.verdict == "clean"
        self.db.close()


TestRounds = Rounds.TestCase
TestRounds.settings = settings(max_examples=50, stateful_step_count=25)
