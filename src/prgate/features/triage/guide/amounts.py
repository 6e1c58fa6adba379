"""Upper limits, such as "under 400 lines", that a sentence sets."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has

_AMOUNT = Regex(
    r"(?i)(?<![\w,.-])(?P<number>\d[\d,]{0,6})(?P<or_more>\+)?[ -]?"
    r"(?:(?:changed|modified|added|and|or|plus|deleted|removed|total) ){0,3}(?P<unit>line|loc\b|file|char)"
)
_REACH = 6  # how many words may stand between "limit" and its number


class UpperLimit(NamedTuple):
    """`unit` is "line", "loc", "file" or "char"."""

    number: int
    unit: str
    demand: Demand


def limits_in(remark: GuideRemark) -> Iterator[UpperLimit]:
    """A limit requires staying under an amount, forbids going over it, or calls it the most."""
    for found in _AMOUNT.finditer(remark.text):
        token = remark.token_at(found.start())
        at, clause, force = remark.tokens.index(token), remark.sentence.clause_of(token), remark.force_on(token)
        if not clause:
            continue
        before, around = remark.tokens[max(at - 3, 0) : at], remark.tokens[max(at - _REACH, 0) : at + _REACH]
        if found["or_more"] or has("OVER", before):
            split = next((one for one in remark.tokens if has("SPLIT", [one])), None)
            is_barred = force == "forbidden" or (force == "denied" and remark.tokens[0].key == "no")
            is_limit = bool(split) or is_barred or force == "advised"
            force = "required" if is_barred else remark.force_on(split) if split else force
        elif has("CAP", around):
            is_limit, force = True, "required" if force in ("asserted", "permitted") else force
        else:
            is_limit = token not in clause.subject and (has("UNDER", before) or found["unit"].lower() == "char")
            is_limit &= not has("least|minimum", before)
        if is_limit and force in ("required", "advised"):
            number = int(found["number"].replace(",", ""))
            yield UpperLimit(number, found["unit"].lower(), Demand(token, clause, force == "required"))
