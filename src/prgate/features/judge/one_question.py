"""One question for the calling agent when it is both auditor and judge."""

from typing import Literal, NamedTuple

from prgate.changes.numbered import split_diff
from prgate.features.judge.audit.prompt import TASK, AuditInput, material, reply_form
from prgate.features.judge.audit.reply import AuditReply, checked_reply
from prgate.features.judge.faults import FAULTS
from prgate.features.judge.prompt import fault_section
from prgate.features.judge.verdict import JudgeReply, Rewrite, checked_rewrites
from prgate.models.question import Question, read_json, schema_of

_VOICE = """\
# Judge the wording

Lean toward passing. Raise a line only if it clearly has one of these faults and you can write its replacement. Never \
raise length, headings, template text, boxes, code, quotations, the line that discloses AI help, or a line that you \
call false.
"""
_REWRITES = """\
To raise a line, give "verdict": "rewrite", and in "rewrites" an entry such as {"fault": "rating", "line": 2, "was": \
"the whole line, copied exactly", "now": "its replacement"}. Keep the author's facts, and use no em dash or emoji.
"""


class _JointReply(AuditReply, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rewrites: tuple[Rewrite, ...] = ()
    verdict: Literal["pass", "rewrite"]


class AgentAnswers(NamedTuple):
    """None for what the agent was not asked."""

    audit: AuditReply | None = None
    rewrites: tuple[Rewrite, ...] | None = None


def one_question(given: AuditInput) -> Question[AgentAnswers]:
    def read(text: str) -> AgentAnswers:
        reply = read_json(text, _JointReply)
        voice = JudgeReply(rewrites=reply.rewrites, verdict=reply.verdict)
        return AgentAnswers(
            checked_reply(reply, len(given.statements)), checked_rewrites(voice, given.pr.description.source)
        )

    # What the description leaves out is the audit's to say.
    faults = [fault_section(name) for name in FAULTS if name != "omission"]
    form = reply_form(',\n "rewrites": [], "verdict": "pass"') + _REWRITES
    prompt = "\n".join([TASK, _VOICE, *faults, material(given, split_diff(given.files, None)[0].text), form])
    return Question(prompt, schema_of(_JointReply), read, given.diff.content_id)
