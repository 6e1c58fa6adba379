"""What a model is asked, to compile a guide."""

from collections.abc import Sequence

from prgate.features.triage.guide.model import Page
from prgate.models.question import FENCE_NOTICE, fence
from prgate.requirements.catalog import all_kinds

_PURPOSE = """\
Turn a project's contributing guide into records that plain code will enforce on every pull request from an outside \
contributor. A maintainer reviews them once. After that nobody reads the guide again: a record blocks a pull request \
by itself, and shows its author your quote as the reason. So a record that the guide does not support turns away good \
work, and a demand that you miss is never checked. The first is worse. Many guides demand nothing that can be \
recorded, and an empty list is then the right answer."""

_WHAT_COUNTS = """\
## What counts

Read every page to its end, since demands hide in checklists, numbered steps, notes and the last section. Make a \
record for each thing that the guide demands of a pull request or refuses, where a kind below can state it.

- A demand is what a maintainer could point to when sending a pull request back. It may be worded with "must", \
"required" or "will be closed", as a plain instruction ("Sign off your commits"), as a polite one ("Please open an \
issue first"), with "should", as a step of the procedure for contributing, or as the project's custom ("We use \
Conventional Commits").
- Advice gets no record: "we recommend", "consider", "ideally", "try to", "it is a good idea", "feel free", "if you \
like", "usually". Nor does a form that is only shown in an example, or only enforced by the maintainers as they merge.
- A demand on new or first-time contributors is recorded as one on all, since maintainers waive it for those they \
know.
- No record for what is asked of bug reports, feature requests, security reports, reviewers, maintainers or releases.
- No record for what a pull request does not show or CI checks anyway: code style, running tests or linters, rebasing, \
branch names, a CLA, conduct, or "keep it small and focused" without a number.
- Look for the exceptions before you write a record. They often stand in another sentence or section ("typo fixes can \
go straight to a pull request"), and belong in its "when" or "unless".
- One demand is one record, however often it is repeated. Where it covers two classes of change that one "when" cannot \
name together, write one record for each."""

_CONDITIONS = """\
## Which pull requests a record covers

With neither "when" nor "unless", a record covers every pull request, down to a one-line typo fix. It applies where \
"when" holds and "unless" does not. Each is an object in which ALL the keys must hold, and ANY item of a list will do:

- "types": what the change is, which code tells from its files, title and labels. One of "feature", "fix", "docs", \
"refactor", "test", "dependency" (only versions or manifests change) and "chore" (CI, build, formatting); or the \
narrower "typo", "style", "translation", "breaking" and "new-dependency" (it adds one, whatever else it does).
- "lines-over": more lines than this are added and removed.
- "paths": a changed file matches one of these globs, from the root; `*` stays in a folder and `**` crosses folders. \
Use only paths that the guide names.
- "title-has": the title has one of these words or phrases, as a whole word or its plural, in any letter case. It \
suits a subject that the guide names ("theme", "translation"). Pair it with "types", so that a fix to such a thing is \
not taken for a new one.
- "labels": the pull request has one of these labels.

Put the guide's own scope into these keys, and never widen it:

| The guide says | Write |
|---|---|
| every pull request, or names no class | no "when" |
| new features, new functionality, enhancements | "when": {"types": ["feature"]} |
| large, major, significant or substantial changes | "when": {"lines-over": 200}, or the guide's own number |
| large features | "when": {"types": ["feature"], "lines-over": 200} |
| features or large changes | two records: one for the type, one for the size |
| non-trivial changes, or all but small fixes and typos | two records: {"types": ["feature"]}, and {"lines-over": 100} |
| all but small fixes and some kinds of addition | "when": {"lines-over": 200} |
| a subject that it refuses by name | "when": {"title-has": [the guide's own phrases for it]} |
| all but documentation | "unless": {"types": ["docs", "typo"]} |

Where these keys cannot draw the guide's line ("changes to the architecture"), use the part that they can draw, or the \
kind "ask". Do not fall back on covering everything."""

_REPLY = """\
## The reply

One JSON object and nothing else: {"require": [records]}. A record has "kind", that kind's own keys, "source", and \
where they are needed "when", "unless", "severity" and "message". Leave out every other key, or leave it empty.

- "source" is {"path": ..., "quote": ...}. The path is the page's, as given below. The quote is one unbroken passage \
of that page, copied character for character with its Markdown, links and punctuation; only line breaks and spacing \
may differ. Choose the sentence, or the part of it, that makes the demand. Code looks it up, and refuses the whole \
reply if it is not there.
- "severity" is "block" unless you give "warn", which tells the author and stops nothing. Use "warn" where the demand \
is firm but the record would also catch pull requests that the guide lets through.

For a guide that says "Discuss new features in an issue first. Titles follow Conventional Commits. Ideally, add a \
test.":

{"require": [
  {"kind": "issue", "when": {"types": ["feature"]},
   "source": {"path": "CONTRIBUTING.md", "quote": "Discuss new features in an issue first."}},
  {"kind": "title", "format": "conventional",
   "source": {"path": "CONTRIBUTING.md", "quote": "Titles follow Conventional Commits."}}
]}

Before you answer, try your records on three pull requests that do all that the guide asks and no more: a three-line \
bug fix with a test, a typo fix in the documentation, and a small feature. None may be blocked, unless the guide \
refuses it. Then try one that ignores each demand, and see that it is caught."""


def guide_prompt(pages: Sequence[Page]) -> str:
    kinds = "\n".join(f'- "{kind.name}": {" ".join(kind.usage.split())}' for kind in all_kinds())
    shown = [f"The page with the path {page.path!r}:\n{fence('page', page.text)}" for page in pages]
    parts = [_PURPOSE, _WHAT_COUNTS, f"## Kinds of record\n\nEach is met when:\n\n{kinds}", _CONDITIONS, _REPLY]
    return "\n\n".join([*parts, f"## The guide\n\n{FENCE_NOTICE}", *shown]) + "\n"
