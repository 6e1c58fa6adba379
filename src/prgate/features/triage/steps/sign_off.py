"""A `Signed-off-by` line in each commit."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import GuideRemark, has
from prgate.features.triage.guide.scope import unseen_condition
from prgate.features.triage.steps.record import step

_NAMED = Pattern(GUIDES, "it:SIGN_OFF !from|by|in", "Add a sign-off")
_SPLIT_VERB = Pattern(GUIDES, "it:sign DETERMINER+ COMMIT|WORK off", "Sign your work off")
_SIGNED = Pattern(GUIDES, "it:sign|signed !the|a|our", "All commits must be signed")


@step("sign-off", kind="sign-off", rank=50, meaning="A sign-off on each commit")
def sign_off(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """Each commit but a merge has a sign-off.

    Asks:     Sign off every commit.
    Asks:     Commits without a Signed-off-by line cannot be merged.
    Does not: Do not add a Signed-off-by line.
    Does not: Two maintainers must sign off on every contribution.
    """
    example = read_sentence(remark.example).tokens
    demand = remark.demand(_NAMED, _SPLIT_VERB, by_custom=has("FOLLOW|NEED|carry+|sign+|agree+", remark.tokens))
    if not demand and has("SIGN_OFF", (*remark.before.tokens, *remark.setting, *example)):
        # "Signed" alone may mean a GPG signature, so it counts only beside a mention of the sign-off.
        demand = remark.demand(_SIGNED)
        if not demand and has("SIGN_OFF", example) and has("BRING", remark.tokens):
            demand = remark.demand_on(remark.tokens[-2], by_custom=True)
    if not demand or has("READ_MORE", [demand.clause.verb] if demand.clause.verb else []):
        return
    if has("OTHER_PEOPLE", remark.tokens[: remark.tokens.index(demand.token)][-1:]):
        return  # "a maintainer sign-off" is an approval
    if has("COMMIT|WORK|dco|origin|signed-off-by", remark.tokens) or demand.token in demand.clause.subject:
        yield Provision(name, remark.citation, demand.firm, condition=unseen_condition(remark, demand))
