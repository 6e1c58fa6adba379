"""The model pass: what is asked, and how the reply is held to the guide."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from prgate.core.regex import Regex
from prgate.core.report import Skipped
from prgate.core.text import normalise
from prgate.english.stems import parts_of
from prgate.features.triage.answers import FIT_FIX, NO_FOCUS_AREAS, SPLIT_FIX, Answers, line_on
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Citation, Guide
from prgate.features.triage.process import records_for
from prgate.features.triage.result import FollowsProcess, OnTopic, Shortfall, YesNo
from prgate.models.question import FENCE_NOTICE, MalformedReply, Question, fence, read_json, schema_of
from prgate.requirements.case import AskedAnswer
from prgate.requirements.conditions import applies
from prgate.requirements.kinds.refused import OFF_TOPIC_FIX
from prgate.requirements.sources import is_compiled

_ROOM = 120_000
_LONGEST_ISSUE = 2_000
_LONGEST_REASON = 400
_FEWEST_WORDS = 3
_LEFT_TO_THE_MODEL = ("issue", "changelog", "other demands")
_LINK_TARGET = Regex(r"\]\([^()\s]{0,500}\)|\]\[[^\[\]]{0,100}\]")
_TASK = f"""\
You help a maintainer decide which pull requests to read first. Compare one pull request with the project's \
contributing guide. Do not review its code. Assume nothing that the guide does not say, apply a requirement only to \
the changes that the guide applies it to, and treat advice ("we suggest", "ideally") as no requirement.

{FENCE_NOTICE}

Reply with one JSON object that has these keys:
- "on_topic": "yes" if the change fits the focus areas or kinds of contribution that the guide accepts, "no" if the \
guide rules it out, "unclear" if the guide names none or you cannot tell.
- "topic_reason": one sentence on why.
- "topic_quote": for "no", the guide's sentence that rules it out, copied word for word; else "".
- "follows_process": "no" if a step that the guide requires of this change was clearly missed, "yes" if the steps that \
apply were followed, "n/a" if none applies.
- "breaches": for "no", one object for each missed step, else []. Its keys are "step" ("discussion" for a missing \
issue or discussion, else "other"), "fact" (what this pull request did), "fix" (one kind, concrete sentence to its \
author) and "quote" (the guide's sentence, copied word for word).
- "focused": "yes" for one change with its tests and docs, however many files it takes; "no" for several unrelated ones.
- "focus_reason": for "no", one sentence that names the separate changes; else "".
- "unassessed": a list of the guide's requirements that apply but that you could not assess from what is below.

A "no" whose quotation is not in the guide is thrown away."""
_QUESTIONS = """\
The maintainers also ask the questions below. Add the key "answers": a list with one object for each. Its keys are \
"number", "answer" ("yes", "no", or "unclear" if what is below does not settle it), and for "no" also "fact" (what \
this pull request did) and "fix" (one kind, concrete sentence to its author)."""


class _BreachReply(Struct, forbid_unknown_fields=True):
    step: Literal["discussion", "other"]
    fact: str
    fix: str
    quote: str


class _AnswerReply(Struct, forbid_unknown_fields=True):
    number: int
    answer: Literal["yes", "no", "unclear"]
    fact: str = ""
    fix: str = ""


class TriageReply(Struct, forbid_unknown_fields=True):
    on_topic: OnTopic
    follows_process: FollowsProcess
    focused: YesNo
    topic_reason: str = ""
    topic_quote: str = ""
    breaches: tuple[_BreachReply, ...] = ()
    focus_reason: str = ""
    unassessed: tuple[str, ...] = ()


class _ReplyWithAnswers(TriageReply, forbid_unknown_fields=True):
    answers: tuple[_AnswerReply, ...] = ()


def guide_to_ask_about(candidate: Candidate) -> Guide | None:
    """An empty one will do where policy has questions of its own."""
    return candidate.guide or (Guide(()) if _questions(candidate) else None)


def learn_answers(reply: TriageReply, candidate: Candidate) -> None:
    """Gives the `ask` records their answers. One that is missing or unclear stays not checked."""
    questions = dict(enumerate(_questions(candidate), 1))
    for given in reply.answers if isinstance(reply, _ReplyWithAnswers) else ():
        if given.number in questions and given.answer != "unclear":
            answer = AskedAnswer(given.answer == "yes", _tidy(given.fact), _tidy(given.fix))
            candidate.answers[questions[given.number]] = answer


def _questions(candidate: Candidate) -> list[str]:
    records = (record for record, _ in records_for(candidate) if record.kind == "ask")
    return list(dict.fromkeys(record.question for record in records if applies(candidate, record) is not False))


def question_about(
    candidate: Candidate, guide: Guide, room: int | None = None
) -> tuple[Question[TriageReply], tuple[Skipped, ...]]:
    """The question, and what had to be left out of it. Only the diff is ever cut to fit `room`."""
    pr = candidate.pr
    issues = [f"#{n} ({i.state}) {i.title}\n{i.body[:_LONGEST_ISSUE]}" for n, i in pr.issues.items() if i]
    files = [f"{file.path} ({file.status}, +{len(file.added())} -{len(file.removed())})" for file in pr.diff.files]
    asked = [f"{number}. {' '.join(text.split())}" for number, text in enumerate(_questions(candidate), 1)]
    shape = _ReplyWithAnswers if asked else TriageReply
    parts = [
        _TASK,
        *(["\n".join([_QUESTIONS, *asked])] if asked else []),
        *(fence("guide", page.text) for page in guide.pages),
        fence("title", candidate.title),
        fence("description", candidate.description.source),
        "The commit messages are not known." if pr.commits is None else fence("commits", "\n---\n".join(pr.commits)),
        *(fence("linked-issue", issue) for issue in issues),
        f"It changes {candidate.facts.lines} lines in {len(files)} files.",
        fence("files", "\n".join(files[:300])),
    ]
    left = max(0, (_ROOM if room is None else room) - sum(len(part) + 2 for part in parts) - 200)
    patches = [
        "\n".join([f"=== {file.path}", *(line for hunk in file.hunks for line in hunk.lines)]) for file in pr.diff.files
    ]
    cut = sum(len(patch) + 1 for patch in patches) > left
    shown = [patch[: max(0, left // len(patches) - 1)] for patch in patches] if cut else patches
    parts += ["Only the start of each file's diff fits here."] * cut + [fence("diff", "\n".join(filter(None, shown)))]
    skipped = (Skipped("diff", "the model saw only the start of each file's diff"),) if cut else ()
    return Question("\n\n".join(parts) + "\n", schema_of(shape), partial(_read, shape), pr.diff.content_id), skipped


def answers_from(reply: TriageReply, by: str, candidate: Candidate, guide: Guide, rules: Answers) -> Answers:
    """The model's answers. A no that does not quote the guide gives way to the rules' answer.

    A breach that was measured, such as a missing sign-off, stands whatever the model says,
    so that a PR's text cannot argue it away. Records that were compiled from the guide stand in place of the model's
    reading of its steps and refusals.
    """
    compiled = is_compiled(candidate.policy)
    skipped = [Skipped("follows_process", f"{by} could not assess: {_tidy(what)}") for what in reply.unassessed[:10]]
    on_topic, topic = reply.on_topic, list[Shortfall]()
    if any(entry.step == "refused" for entry in rules.evidence) or (compiled and on_topic == "no"):
        on_topic, topic = rules.on_topic, [entry for entry in rules.evidence if entry.check == "on_topic"]
    elif on_topic == "no" and (citation := quoted(guide, reply.topic_quote)):
        topic = [Shortfall("on_topic", _tidy(reply.topic_reason), OFF_TOPIC_FIX, citation)]
    elif on_topic == "no":
        on_topic, topic = rules.on_topic, [entry for entry in rules.evidence if entry.check == "on_topic"]
        skipped.append(_discarded("on_topic", by))
    elif on_topic == "unclear":
        topic = [
            Shortfall("on_topic", _tidy(reply.topic_reason), FIT_FIX) if guide.names_focus_areas else NO_FOCUS_AREAS
        ]

    accuses = reply.follows_process == "no" and not compiled
    claimed = [(breach, quoted(guide, breach.quote)) for breach in reply.breaches if accuses]
    found = [
        Shortfall(
            "follows_process", _tidy(b.fact), _tidy(b.fix), citation, "issue" if b.step == "discussion" else "other"
        )
        for b, citation in claimed
        if citation
    ]
    unfounded = accuses and not found
    if unfounded or len(found) < len(claimed):
        skipped.append(_discarded("follows_process", by))
    # Whether a sentence asks for an issue is a matter of reading. What a record asks for is not.
    keeps_issue = unfounded or any(record.kind == "issue" for record, _ in records_for(candidate))
    kept = [e for e in rules.evidence if e.check == "follows_process" and (keeps_issue or e.step != "issue")]
    lines = {entry.citation[:2] for entry in kept if entry.citation}
    breaches = kept + [entry for entry in found if entry.citation and entry.citation[:2] not in lines]
    process = "no" if breaches else rules.follows_process if unfounded or compiled else reply.follows_process

    split = Shortfall("focused", _tidy(reply.focus_reason), SPLIT_FIX, line_on(candidate, "one-change"))
    evidence = (*topic, *breaches, *([split] if reply.focused == "no" else []))
    skipped += [entry for entry in rules.skipped if unfounded or entry.check not in _LEFT_TO_THE_MODEL]
    return Answers(on_topic, process, reply.focused, evidence, tuple(skipped), by, rules.warnings)


def quoted(guide: Guide, quote: str) -> Citation | None:
    """Where the guide has these words in this order. Wrapping, case, punctuation and markup may differ."""
    wanted = _words(quote)
    if wanted.count(" ") < _FEWEST_WORDS and (wanted.isascii() or len(wanted) < 8):
        return None
    for page in guide.pages:
        lines = [_words(line) for line in normalise(page.text).split("\n")]
        at = f" {''.join(lines)}".find(f" {wanted}" if wanted.isascii() else wanted.strip())
        if at >= 0:
            return Citation(page.path, bisect_right(list(accumulate(map(len, lines))), at) + 1, _tidy(quote))
    return None


def _read(shape: type[TriageReply], text: str) -> TriageReply:
    reply = read_json(text, shape)
    for given in reply.answers if isinstance(reply, _ReplyWithAnswers) else ():
        if given.answer == "no" and not (given.fact.strip() and given.fix.strip()):
            raise MalformedReply(f'answer {given.number} is "no", but has no "fact" or no "fix"')
    if reply.focused == "no" and not reply.focus_reason.strip():
        raise MalformedReply('"focused" is "no", but "focus_reason" is empty')
    if reply.on_topic != "yes" and not reply.topic_reason.strip():
        raise MalformedReply('"topic_reason" is empty')
    if not all(breach.fact.strip() and breach.fix.strip() for breach in reply.breaches):
        raise MalformedReply('a breach has no "fact" or no "fix"')
    return reply


def _discarded(check: str, by: str) -> Skipped:
    return Skipped(check, f"a no from {by} was discarded, because its quotation is not in the guide")


def _words(text: str) -> str:
    return "".join(f"{word} " for word in parts_of(_LINK_TARGET.sub(" ", text)))


def _tidy(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON]
