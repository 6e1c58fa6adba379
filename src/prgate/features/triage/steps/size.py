"""A limit on the lines or files that a pull request changes."""

from collections.abc import Iterator

from prgate.english.lexicon.guides import GUIDES
from prgate.english.tokens import keys_of
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.amounts import limits_in
from prgate.features.triage.guide.model import Requirement
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has, words
from prgate.features.triage.guide.scope import requirement_of
from prgate.features.triage.steps.record import Breach, StepResult, Unknown, step

_UNCOUNTED = {"test": "test", "doc": "docs", "lock": "lock", "generated": "generated", "vendor": "generated"}


def _read(name: str, remark: GuideRemark) -> Iterator[Requirement]:
    for number, unit, demand in limits_in(remark):
        if unit == "char" or not _is_of_the_pr(remark, demand) or has("THREAD|label+", demand.clause.tokens):
            continue
        nearby = (*remark.tokens, *remark.after.tokens)
        left_out = keys_of(nearby) if has("NOT_COUNTING", nearby) else ()
        terms = tuple(sorted({kind for word, kind in _UNCOUNTED.items() if any(word in key for key in left_out)}))
        found = requirement_of(name, remark, demand)
        classes = tuple(one for one in found.topics if one.kind != "any")  # "large PRs" only restates the limit
        yield found._replace(topics=classes, form="files" if unit == "file" else "lines", limit=number, terms=terms)


def _is_of_the_pr(remark: GuideRemark, demand: Demand) -> bool:
    """The first thing named is what is measured: in "samples in a PR", it is the samples."""
    before = remark.tokens[: remark.tokens.index(demand.token)]
    first = words("SIZED|ALSO_SIZED").find(before)
    if first is not None:
        return bool(GUIDES["SIZED"].length_at(before, first))
    return has("WORK", remark.tokens) or (has("WORK", remark.setting) and has("size", remark.setting))


@step(
    "size",
    rank=20,
    meaning="A size limit",
    read=_read,
    needs_commits=False,
    if_missed="off-guidelines",
    for_agent="",
)
def size(candidate: Candidate, requirement: Requirement) -> StepResult:
    """The change is within the limit.

    Asks:     Keep pull requests under 400 lines.
    Asks:     Pull requests that touch more than 20 files will be closed.
    Does not: Pull requests under 100 lines are reviewed sooner.
    Does not: Keep functions under 30 lines.
    """
    files = [file for file in candidate.pr.diff.files if candidate.facts.kinds[file.path].isdisjoint(requirement.terms)]
    size = len(files) if requirement.form == "files" else sum(len(file.added()) + len(file.removed()) for file in files)
    if size > requirement.limit:
        fact = f"It changes {size:,} {requirement.form}, and the limit is {requirement.limit:,}."
        return Breach(
            fact, f"Split it into pull requests that each stay within {requirement.limit:,} {requirement.form}."
        )
    return candidate.facts.is_readable or Unknown("part of the diff is missing")
