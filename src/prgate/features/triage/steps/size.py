"""A limit on the lines or files that a pull request changes."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.tokens import keys_of
from prgate.features.triage.guide.amounts import limits_in
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has, words
from prgate.features.triage.guide.scope import provision_of
from prgate.features.triage.steps.record import step

_UNCOUNTED = {"test": "test", "doc": "docs", "lock": "lock", "generated": "generated", "vendor": "generated"}


def _keys(found: Provision) -> dict[str, object]:
    return {f"max_{found.form}": found.limit, "not_counting_kinds": found.terms}


@step("size", kind="size", rank=20, meaning="A size limit", keys=_keys)
def size(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """The change is within the limit.

    Asks:     Keep pull requests under 400 lines.
    Asks:     Pull requests that touch more than 20 files will be closed.
    Does not: Pull requests under 100 lines are reviewed sooner.
    Does not: Keep functions under 30 lines.
    """
    for number, unit, demand in limits_in(remark):
        if unit == "char" or not _is_of_the_pr(remark, demand) or has("THREAD|label+", demand.clause.tokens):
            continue
        nearby = (*remark.tokens, *remark.after.tokens)
        left_out = keys_of(nearby) if has("NOT_COUNTING", nearby) else ()
        terms = tuple(sorted({kind for word, kind in _UNCOUNTED.items() if any(word in key for key in left_out)}))
        found = provision_of(name, remark, demand)
        classes = tuple(one for one in found.topics if one.kind != "any")  # "large PRs" only restates the limit
        yield found._replace(topics=classes, form="files" if unit == "file" else "lines", limit=number, terms=terms)


def _is_of_the_pr(remark: GuideRemark, demand: Demand) -> bool:
    """The first thing named is what is measured: in "samples in a PR", it is the samples."""
    before = remark.tokens[: remark.tokens.index(demand.token)]
    first = words("SIZED|ALSO_SIZED").find(before)
    if first is not None:
        return bool(GUIDES["SIZED"].length_at(before, first))
    return has("WORK", remark.tokens) or (has("WORK", remark.setting) and has("size", remark.setting))
