"""What a good instruction file meets. The rules, the blind review's prompt and the docs all come from this table."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from prgate.core.rule import WARN, Hit, Options, Rule
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.rules.executable import executable
from prgate.features.guidelines.rules.force import normative_restraint
from prgate.features.guidelines.rules.growth import absorb_before_adding
from prgate.features.guidelines.rules.narrative import no_deliberation_narrative
from prgate.features.guidelines.rules.pointers import reason_not_pointer
from prgate.features.guidelines.rules.reasons import rule_not_reason
from prgate.features.guidelines.rules.repeats import sot_link_not_restate
from prgate.features.guidelines.rules.size import size_budget

Review = Literal["edit", "whole"]

TRUE_TO_CODE = "gdl.true-to-code"
CONSISTENT = "gdl.consistent"


class Criterion(NamedTuple):
    """A rule that `follows_change` picks out what a change brings by itself; any other is held to the added lines.

    `reviews` are the blind reviews that ask about it.
    """

    rule: Rule[InstructionFile]
    met_when: str
    follows_change: bool = False
    reviews: tuple[Review, ...] = ("edit", "whole")

    @property
    def documented(self) -> Rule[InstructionFile]:
        summary, _, rest = self.rule.doc.partition("\n")
        return self.rule._replace(doc=f"{summary}\n\n    Met when {self.met_when}.\n{rest}")


def _left_to_review(file: InstructionFile, options: Options) -> Iterable[Hit]:
    return ()


def _review_only(id: str, summary: str, bad: str, good: str, flags: str = "--review") -> Rule[InstructionFile]:
    how = f"No pattern can tell, so only the blind review (`prgate guidelines {flags}`) reports it."
    doc = f"{summary}\n\n    {how}\n\n    Bad:\n        {bad}\n    Good:\n        {good}\n"
    return Rule(id, WARN, WARN, _left_to_review, doc)


CRITERIA = (
    Criterion(no_deliberation_narrative, "the text gives the policy of today, and its history is kept in a log"),
    Criterion(normative_restraint, "each rule has exactly one force: must, should or may"),
    Criterion(reason_not_pointer, "a rule gives its duty where it stands, and a link only adds depth"),
    Criterion(rule_not_reason, "a reason takes one line at most, and names what triggers the rule"),
    Criterion(executable, "a newcomer can carry it out: what it needs, in which order, and when it is done", True),
    Criterion(sot_link_not_restate, "each policy is stated in one place"),
    Criterion(absorb_before_adding, "a section is added only for what fits in none of the old ones", True, ("edit",)),
    Criterion(
        _review_only(
            "gdl.exception-reasoned",
            "An exception that does not say when it applies.",
            "Squash before merging, except in special cases.",
            "Squash before merging, unless each commit must be revertible alone.",
        ),
        "each exception says under which condition it holds",
    ),
    Criterion(
        _review_only(
            "gdl.universal-claim-verified",
            'An unchecked "always" or "never" about what the system does.',
            "The importer never drops a row.",
            "The importer keeps every row that has an id.",
        ),
        'an "always" or a "never" about how the system behaves has been verified, or is qualified',
    ),
    Criterion(
        _review_only(
            "gdl.self-contained",
            "A duty that only someone who was there can understand.",
            "Handle retries the new way.",
            "Retry a failed request three times, a second apart.",
        ),
        "a reader needs no other document and no history to know the duty",
    ),
    Criterion(
        _review_only(
            "gdl.prune-or-enforce",
            "A rule that nothing enforces.",
            "Lines must stay under 100 characters, though nobody checks this any more.",
            "Lines must stay under 100 characters; the linter fails on a longer one.",
        ),
        "something enforces each rule, or else the whole rule is deleted",
    ),
    Criterion(
        _review_only(
            TRUE_TO_CODE,
            "A statement that the code contradicts.",
            "An upload is retried five times, though the code stops after three.",
            "An upload is retried as often as `MAX_RETRIES` says.",
            "--review --whole",
        ),
        "what the text says of the repository is so",
        reviews=("whole",),
    ),
    Criterion(
        _review_only(
            CONSISTENT,
            "Two rules that cannot both be obeyed.",
            "Never edit a merged migration. Correct a wrong column in the migration that added it.",
            "Never edit a merged migration. Correct a wrong column in a new one.",
            "--review --whole",
        ),
        "a reader can obey all the rules that are loaded together",
        reviews=("whole",),
    ),
    Criterion(size_budget, "the agent reads all of the text", True, ("edit",)),
)
