"""Who sits on the panel, whose answers count, and whether they are enough."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.policy import ReviewPolicy
from prgate.core.user_settings import ModelSettings
from prgate.features.review.evidence import CODERABBIT, SELF, CriticAnswer, Evidence, Reviewed


class Panel(NamedTuple):
    """The repository's policy, and the models that this machine defines."""

    policy: ReviewPolicy
    models: Mapping[str, ModelSettings]

    @property
    def listed(self) -> list[str]:
        return list(dict.fromkeys(self.policy.critics))

    @property
    def seated(self) -> list[str]:
        return [name for name in self.listed if name in self.models and self.admits(self.models[name].tier)]

    @property
    def self_counts(self) -> bool:
        return not any(name in self.models for name in self.listed)

    def admits(self, tier: str) -> bool:
        return not self.policy.tiers or tier in self.policy.tiers


def answers_needed(policy: ReviewPolicy, reviewed: Reviewed) -> int:
    if reviewed.protected:
        return max(policy.quorum, policy.protected_quorum or 1)
    return 1 if reviewed.lane == "docs-audit" else policy.quorum


def self_is_enough(panel: Panel, reviewed: Reviewed) -> bool:
    return panel.self_counts and answers_needed(panel.policy, reviewed) == 1 and not panel.policy.require_cross_model


def counted_answers(panel: Panel, reviewed: Reviewed, evidence: Evidence) -> list[CriticAnswer]:
    """The answers that count under today's policy: from a listed critic, in an admitted tier, in this lane."""

    def counts(answer: CriticAnswer) -> bool:
        if answer.critic == SELF:
            return panel.self_counts
        return answer.critic in panel.listed and answer.critic != CODERABBIT and panel.admits(answer.tier)

    return [answer for answer in evidence.answers if answer.lane == reviewed.lane and counts(answer)]


def responders(panel: Panel, reviewed: Reviewed, evidence: Evidence) -> list[str]:
    """The critics whose answers count. `self` stands in for the whole panel, so it never adds to another."""
    names = list(dict.fromkeys(answer.critic for answer in counted_answers(panel, reviewed, evidence)))
    return [name for name in names if name != SELF] or names


def shortfalls(panel: Panel, reviewed: Reviewed, evidence: Evidence) -> Iterator[str]:
    """Each way in which the evidence falls short of a review."""
    if not reviewed.diff_id:
        yield f"there is nothing to review: {reviewed.why_no_diff}"
        return
    answered, needed = len(responders(panel, reviewed, evidence)), answers_needed(panel.policy, reviewed)
    if answered < needed:
        kind = "protected diff" if reviewed.protected else "diff"
        yield f"this {kind} needs {needed} answer{'s' * (needed > 1)} and has {answered or 'none'}"
    elif fault := _author_fault(panel, evidence):
        yield f"{fault}; pass --author-family with the maker of its model"
    elif _lacks_another_family(panel, reviewed, evidence):
        yield f"no answer is from a model family other than the author's ({family_of_author(panel, evidence)})"
    if panel.policy.coderabbit and (gap := _coderabbit_gap(reviewed, evidence)):
        yield gap


def critics_to_ask(panel: Panel, reviewed: Reviewed, evidence: Evidence, families: Mapping[str, str]) -> list[str]:
    """The critics that have not answered.

    One is asked again if its fallback answered in the author's family while another family is needed.
    """
    answered = responders(panel, reviewed, evidence)
    author = family_of_author(panel, evidence) if _lacks_another_family(panel, reviewed, evidence) else ""
    return [name for name in panel.seated if name not in answered or (author and _differs(families[name], author))]


def coderabbit_answered(evidence: Evidence) -> bool:
    return any(answer.critic == CODERABBIT for answer in evidence.answers)


def family_of_author(panel: Panel, evidence: Evidence) -> str:
    return evidence.author_family or panel.policy.author_family


def check_reachable(panel: Panel, reviewed: Reviewed) -> None:
    """Refuse a policy that no run could satisfy, before any model is paid for."""
    policy = panel.policy
    for name in (SELF, CODERABBIT):
        if name in panel.listed:
            raise PrgateError(f"'{name}' is a reserved name, not a critic", "take it out of `critics` under [review]")
    possible = [name for name in panel.listed if name in panel.seated or name not in panel.models]
    most = len(possible) if panel.listed else 1
    needed = max(policy.quorum, answers_needed(policy, reviewed))
    if needed > most:
        key = "quorum" if needed == policy.quorum else "protected-quorum"
        within = " within `tiers`" if len(possible) < len(panel.listed) else ""
        raise PrgateError(
            f"{key} = {needed} can never be met: the listed critics{within} can give {most}",
            f"list more critics under [review], or lower {key}",
        )
    if policy.require_cross_model and not panel.listed:
        raise PrgateError("require-cross-model can never be met with no critics", "list one under [review]")


def check_author(panel: Panel, evidence: Evidence) -> None:
    """Refuse an author that `require-cross-model` cannot place. A machine with no critic has none to place it among."""
    fault = _author_fault(panel, evidence)
    if fault and (panel.seated or not family_of_author(panel, evidence)):
        raise PrgateError(
            fault,
            "set author-family, or pass --author-family, with the maker of the author's model (such as anthropic, "
            "openai or google) or the `family` of a model in your own prgate/config.toml",
        )


def _lacks_another_family(panel: Panel, reviewed: Reviewed, evidence: Evidence) -> bool:
    author = family_of_author(panel, evidence)
    return panel.policy.require_cross_model and not any(
        _differs(answer.family, author)
        for answer in counted_answers(panel, reviewed, evidence)
        if answer.critic != SELF
    )


def _differs(family: str, author: str) -> bool:
    # The hooks load this module, and few policies ask about families.
    from prgate.features.review.families import differs

    return differs(family, author)


def _author_fault(panel: Panel, evidence: Evidence) -> str:
    """Why the author's family cannot be told from another, or "". A misspelt name would differ from every critic's."""
    if not panel.policy.require_cross_model:
        return ""
    from prgate.features.review.families import can_place

    author = family_of_author(panel, evidence)
    if not author:
        return "require-cross-model needs the author's model family"
    defined = [*(model.family for model in panel.models.values()), *(answer.family for answer in evidence.answers)]
    return "" if can_place(author, defined) else f"the author's family '{author}' is no known maker's, and no model's"


def _coderabbit_gap(reviewed: Reviewed, evidence: Evidence) -> str:
    """Why CodeRabbit's part is missing, or "".

    Whether it is installed is read from the ledger, since a hook's PATH may differ from the review's.
    """
    if coderabbit_answered(evidence):
        return ""
    tries = [silence for silence in evidence.silences if silence.critic == CODERABBIT]
    if not tries:
        return "CodeRabbit has not been tried on this diff"
    if not tries[-1].absent:
        return "CodeRabbit did not complete"
    return "a protected diff needs CodeRabbit, which is not installed" if reviewed.protected else ""
