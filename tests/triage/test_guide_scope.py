"""How far a sentence reaches, in the ways that long guides put things. The wordings are made up."""

import pytest

from prgate.features.triage.formats.explanation import render_text
from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from tests.support.contributions import BIG_FEATURE, FEATURE, FIX, THEME, TYPO, WELCOME, triaged
from tests.triage.test_guides import BY_AGENT, FRENCH, LONG, PLAIN, REFACTOR, REFORMAT, UNDESCRIBED, missed

BARE_FEATURE = FEATURE | {"body": ""}


@pytest.mark.parametrize(
    ("text", "pr"),
    [
        ("## Tips for a quick review\n\n- Talk to us before you start", FIX),
        ("## Best practices\n\nKeep pull requests under 200 lines.", LONG),
        ("## For maintainers\n\n### Merging\n\nThe commit title must follow Conventional Commits.", PLAIN),
        ("## Releasing\n\nThe pull request title must be `chore(release): version`, a conventional commit.", FIX),
        ("Use the forum to discuss wire protocol changes before you write a patch.", FIX),
        ("For UI changes, open an issue first.", FIX),
        ("Schema changes must be discussed first.", FIX),
        ("Changes to the parser need an issue first.", FIX),
        ("To add an entry to the news file, first create an issue.", FEATURE | {"title": "Add a diary entry"}),
        ("Before you change the file format, open an issue.", FIX),
        ("Before adding a dependency, open an issue.", FIX),
        ("## Changing the public API\n\nOpen an issue first.", FIX),
        ("If a review stalls, check with its author first.", FIX),
        ("- When fixing a bug:\n  - Give a description of the bug in the PR.", BARE_FEATURE),
        ("Breaking changes must be explained: such a PR must have a description.", UNDESCRIBED),
        ("Vendored code is fixed upstream. Do not send a patch to Ferry.", FIX | {"title": "Fix Ferry's clock"}),
        ("We do not accept features or refactors that change the file format.", FEATURE),
        ("We do not accept fixes or features for unsupported platforms.", FIX),
        ("We do not accept bug fixes for old releases, or new features in them.", FEATURE),
        ("Never send secrets to a bot. The log shows your sign-off beside each commit.", PLAIN),
        ("Documentation pull requests must stay under 100 lines.", LONG),
        ("Titles of release PRs must follow Conventional Commits.", FIX),
        ("Do not use AI for good first issues.", BY_AGENT),
        ("## Translations\n\nWe do not accept pull requests. Use Weblate.", FIX),
        ("## Stable branches\n\nOnly bug fixes are accepted.", FEATURE),
        ("During a release freeze, we only accept bug fixes.", FEATURE),
        ("All changes must begin with an issue, unless they are small fixes, typos or docs. No issue, no PR.", TYPO),
        ("We are not looking for a patch that fixes this.", FIX),
        ("Opening an issue first can save you time.", FEATURE),
        ("There's no requirement to open an issue before a PR.", FEATURE),
        ("We don't have a size limit, though PRs over 400 lines take longer.", LONG),
        ("Most of our PRs are under 200 lines, please keep that in mind.", LONG),
        ("Some of us use Conventional Commits.", PLAIN),
        ("Instead of a DCO we use a CLA for all contributions.", PLAIN),
        ("Fixes are not considered complete.", FIX),
        ("Bugs are closed by the merge of a fix.", FIX),
        ("## Commit messages\n\nSay what you changed and why.", UNDESCRIBED),
        ("Version 1 is in maintenance mode.", FEATURE),
        ("If you find a bug, open an issue before anything else.", FIX),
        ("Each PR needs a maintainer sign-off before merging.", PLAIN),
        ("Do not submit AI output you haven't read.", BY_AGENT),
        ("Please discuss these changes in an issue first.", FIX),
        ("Old patches are closed without further discussion.", FIX),
        ("Add an entry describing your change.", UNDESCRIBED),
        ("Sign off every commit.", FIX | {"commits": ["Merge pull request #3 from a/b"]}),
        ("Once a release is feature-complete, we cut a branch.", FEATURE),
    ],
)
def test_a_rule_reaches_no_further_than_its_words(text, pr):
    assert missed(text, pr) == []


@pytest.mark.parametrize(
    ("step", "text", "pr"),
    [
        ("issue", "## Before you write code, file an issue\n\nSomeone may be at it already.", FIX),
        ("issue", "When contributing here, first discuss your change in an issue.", FIX),
        ("issue", "Please consider its size:\n\n- For a major feature, first open an issue.", BIG_FEATURE),
        ("issue", "A bug must have an issue in the tracker.", FIX),
        ("issue", "Features need to be approved by a maintainer first.", FEATURE),
        ("issue", "All code changes must be discussed first.", FIX),
        ("issue", "## Tips\n\nPull requests without an issue will be closed.", FIX),
        ("title", "The title of a pull request should be prefixed by the area that it affects.", FIX),
        ("commit-format", "## Commits\n\nThe first line should:\n\n- be prefixed with the subsystem", PLAIN),
        ("description", "Make sure the PR description explains the problem.", UNDESCRIBED),
        ("description", "Send pull requests to `main`, providing a clear description of the change.", UNDESCRIBED),
        ("description", "- When fixing a bug:\n  - Give a description of the bug in the PR.", UNDESCRIBED),
        ("issue", "Any large improvement should be documented as an issue before work starts.", BIG_FEATURE),
        ("issue", "If your change is more than a small fix, open an issue first.", BIG_FEATURE),
        ("sign-off", "Add this line to every commit:\n\n    Signed-off-by: Name <name@example.invalid>", PLAIN),
        ("description", "Each PR should have a short, clear title and a full description.", UNDESCRIBED),
        ("issue", "We only review feature pull requests that link to an accepted issue.", FEATURE),
        ("issue", "Before you open a PR, there must be an issue for it.", FIX),
        ("size", "We have a hard cap of 300 changed lines per pull request.", LONG),
        ("title", "For the changelog to work, PR titles must follow Conventional Commits.", FIX),
        ("title", "PR titles must start with one of `feat`, `fix` or `docs`, followed by a colon.", FIX),
        ("ai-ban", "LLM-generated patches are forbidden, whether or not you disclose them.", BY_AGENT),
        ("description", "Describe what your change does and why.", UNDESCRIBED),
        ("on_topic", "New themes belong in their own repository and will not be merged here.", THEME),
        ("on_topic", "We do not accept translations or changes to the logo.", FRENCH),
        ("on_topic", "We are not accepting pull requests at this time.", FIX),
        ("on_topic", "Pull requests are disabled.", FIX),
        ("issue", "For new features, open an issue to discuss the design.", FEATURE),
        ("issue", "1. File an issue about your change.\n2. Open a pull request.", FIX),
        ("title", "PR titles start with an emoji.", FIX),
        ("commit-format", "## House rules\n\n- Conventional Commits, always.", PLAIN),
        ("commit-format", "Commit style: Conventional Commits.", PLAIN),
        ("issue", "Patches are only merged if a maintainer has agreed to the issue.", FIX),
        ("sign-off", "Sign off every commit.", FIX | {"commits": ["Merge two stops"]}),
        ("commit-format", "Keep commit subjects under 10 characters.", PLAIN),
        ("commit-format", "Use Conventional Commits. We never squash.", PLAIN | {"title": "fix: the day"}),
        ("ai-disclosure", "Disclose AI use in the description and in a commit trailer.", BY_AGENT),
        ("on_topic", "The project is frozen: no new features.", FEATURE),
        ("size", "Bug fix pull requests must stay under 100 lines.", LONG),
        ("on_topic", "Note that translations should not be submitted as pull requests.", FRENCH),
        ("on_topic", "## Translations\n\nWe do not accept pull requests. Use Weblate.", FRENCH),
        ("on_topic", "Changes that are purely cosmetic will not be accepted.", REFORMAT),
        ("on_topic", "We do not accept refactors, or pull requests that only fix typos.", REFACTOR),
        ("on_topic", "We do not accept refactors, or pull requests that only fix typos.", TYPO),
        ("on_topic", "We do not accept new themes or translations in this repository.", THEME),
    ],
)
def test_a_plain_rule_is_found(step, text, pr):
    assert missed(text, pr) == [step]


@pytest.mark.parametrize("title", ["fares: Round down", "[fares] Round down"])
def test_an_area_prefix_of_no_stated_shape_may_have_either(title):
    assert missed("PR titles must start with the name of the component.", FIX | {"title": title}) == []


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("The PR title must follow our [naming convention](naming.md).", "title"),
        ("For UI changes, open an issue first.", "issue"),
    ],
)
def test_a_rule_that_cannot_be_applied_is_skipped(text, check):
    result = triaged(WELCOME + text)
    assert (result.checklist.follows_process, [entry.check for entry in result.skipped]) == ("n/a", [check])


@pytest.mark.parametrize(
    "text",
    [
        "Review takes time, and as such, certain kinds of pull requests are rejected.",
        "I will close PRs where nobody has read the code.",
        "All later interactions will be closed.",
        "Refactors are only accepted if they speed things up.",
        "Ways to help:\n\n- If a report has no steps, comment with the fewest steps that reproduce the bug.",
    ],
)
def test_prose_about_contributions_names_no_topic(text):
    assert read_guide([Page("G.md", text)]).provisions == ()


@pytest.mark.parametrize(
    "text",
    [
        "Ferry is currently accepting contributions in the form of bug fixes.",
        "These are the changes that usually get merged:\n\n- Bug fixes\n- New ports",
        "You can contribute in the following ways:\n\n- Fixing bugs\n- Translating",
        "Please submit your bug fixes and features as pull requests.",
    ],
)
def test_a_welcome_is_found(text):
    assert triaged(text).checklist.on_topic == "yes"


def test_a_repeated_rule_is_explained_once():
    guide = read_guide([Page("G.md", "Sign off your commits.\n\nAll commits must be signed off.\n")])
    assert "\nA sign-off on each commit\n  G.md:1: Sign off your commits.\n  G.md:3: All" in render_text(guide)


def test_a_disclosure_by_label_is_skipped():
    result = triaged(f"{WELCOME}Unlabeled AI-generated pull requests will be closed.", BY_AGENT)
    assert (result.verdict, [entry.check for entry in result.skipped]) == ("🟢", ["ai-disclosure"])


def test_only_kinds_of_change_are_welcomed():
    guide = read_guide([Page("G.md", "We welcome newcomers, kind words and bug fixes.\n\nKeep commits focused.")])
    assert [topic.name for found in guide.asking("accepts") for topic in found.topics] == ["bug fixes"]
