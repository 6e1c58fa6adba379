"""One requirement in many wordings, each beside a PR that breaks it or one that it must leave alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.features.triage.guide.links import links_in
from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from tests.support.contributions import BIG_FEATURE, FEATURE, FIX, SIGNED, TESTED, THEME, TYPO, WELCOME, lines, triaged

BY_AGENT = FIX | {"commits": ["Fix the day\n\nCo-authored-by: Claude <noreply@example.invalid>"]}
PLAIN = FIX | {"commits": ["Fix the day"]}
LONG = FIX | {"files": TESTED | {"src/stops.py": lines(450)}}
UNDESCRIBED = FIX | {"body": ""}
FRENCH = {"title": "Add French translation", "body": "All strings in French.", "files": {"locales/fr.po": "a\n"}}
REFORMAT = FIX | {"title": "Reformat the code with black"}
REFACTOR = FIX | {"title": "Refactor the timetable"}
PLUGIN = FEATURE | {"title": "Add a Slack integration"}


def missed(text, pr):
    evidence = triaged(WELCOME + text, pr).evidence
    return [entry.step or entry.check for entry in evidence if entry.check in ("follows_process", "on_topic")]


BREACHES = {
    "issue": [
        ("Before starting on a new feature, please open an issue so we can talk it over.", FEATURE),
        ("Every PR needs a linked issue.", FIX),
        ("All pull requests must be linked to an existing issue.", FIX),
        ("Pull requests without an associated issue will be closed.", FIX),
        ("PRs will be closed if they don't reference an issue.", FIX),
        ("We don't review pull requests that have no issue.", FIX),
        ("Feature work starts with a discussion. Do not send the code before we have agreed on it.", FEATURE),
        ("Features require an accepted proposal; bug fixes do not.", FEATURE),
        ("Talk to the maintainers before you build a big feature.", BIG_FEATURE),
        ("For anything other than a typo, file an issue first.", FIX),
        ("Changes over 200 lines need an issue first.", LONG),
        ("## New features\n\nPlease open an issue first.", FEATURE),
        ("Before opening a pull request:\n\n1. Create an issue.\n2. Fork the repository.", FIX),
        ("New integrations must be discussed in an issue first.", PLUGIN),
        ("These changes need an issue first:\n\n- new features\n- breaking changes", FEATURE),
        ("Always link the issue that your pull request fixes.", FIX),
        ("If you want to add a feature, start a discussion first.", FEATURE),
        ("- [ ] The PR links to an issue (required)", FIX),
        ("Every pull request must:\n\n- pass CI\n- reference an open issue", FIX),
        ("Please don't start on a feature until a maintainer has approved the issue.", FEATURE),
        ("Got an idea for a feature? Open an issue first.", FEATURE),
        ("We ask that you raise an issue before sending a patch.", FIX),
        ("Feature PRs that weren't discussed first will be closed.", FEATURE),
        ("An issue must exist before a pull request is opened.", FIX),
        ("A linked issue is required for all new features.", FEATURE),
        ("New functionality has to be agreed in an issue beforehand.", FEATURE),
        ("Start with an issue, then send the pull request.", FIX),
        ("Features go through an RFC.", FEATURE),
        ("Open an issue and wait for a maintainer's approval before writing code.", FIX),
        ("We only accept pull requests for approved issues.", FIX),
        ("Each pull request references the issue it closes.", FIX),
        ("Each merge request has to close an issue.", FIX),
    ],
    "size": [
        ("Keep pull requests under 400 lines.", LONG),
        ("PRs larger than 300 lines will be closed.", LONG),
        ("The maximum PR size is 250 changed lines.", LONG),
        ("We do not review diffs over 400 LOC.", LONG),
        ("A pull request may change at most 100 lines.", LONG),
        ("Before you submit, make sure that:\n\n- your PR is under 300 lines", LONG),
        ("Pull requests are limited to 200 changed lines.", LONG),
        ("Anything over 300 changed lines will be sent back to be split.", LONG),
        ("Diffs of 300+ lines are rejected.", LONG),
        ("Split changes that exceed 250 lines.", LONG),
        ("We close pull requests that touch more than 2 files.", LONG),
        ("Max PR size: 300 lines.", LONG),
        ("No PR may be bigger than 400 lines of code.", LONG),
        ("Limit each PR to 2 files.", LONG),
        ("Pull requests must be 200 lines or fewer.", LONG),
        ("There is a hard 400-line limit on pull requests.", LONG),
        ("## Pull request size\n\nAt most 300 added and deleted lines.", LONG),
    ],
    "title": [
        ("PR titles follow [Conventional Commits](https://example.invalid).", FIX),
        ("The title of your pull request must start with `feat:`, `fix:` or `docs:`.", FIX),
        ("Title your PR `type(scope): summary`.", FIX),
        ("Commits follow Conventional Commits. The PR title must use the same format.", FIX),
        ("- [ ] The PR title follows Conventional Commits", FIX),
        ("Prefix your PR title with `fix:` or `feat:`.", FIX),
        ("PR titles need a type prefix such as `fix: `.", FIX),
        ("Pull request titles are checked against the Conventional Commits spec.", FIX),
        ("Titles of pull requests look like `[parser] Fix a crash`. This is required.", FIX),
        ("PR titles must start with the name of the package, like `net/http: fix a leak`.", FIX),
        ("We use semantic PR titles.", FIX),
        ("Pull request titles must have the form `component: summary`.", FIX),
        ("Start the PR title with the area in square brackets.", FIX),
        ("PR titles must begin with the Jira ticket key.", FIX),
        ("Keep the PR title under 20 characters.", FIX),
        ("## Pull requests\n\n- The title must be a conventional commit.", FIX),
    ],
    "commit-format": [
        ("This project follows the Conventional Commits specification.", PLAIN),
        ("Commit messages must look like this:\n\n```\n<type>(<scope>): <subject>\n```", PLAIN),
    ],
    "sign-off": [
        ("We require a DCO sign-off on every commit.", PLAIN),
        ("Checklist:\n\n- Commits are signed off", PLAIN),
        ("We only merge signed-off commits.", PLAIN),
        ("Certify the DCO by adding a Signed-off-by trailer to your commits.", PLAIN),
        ("A sign-off is mandatory.", PLAIN),
        ("Don't forget to sign off your commits.", PLAIN),
        ("Sign off your commits with `git commit -s`.", PLAIN),
        ("Commits without a Signed-off-by line cannot be merged.", PLAIN),
        ("This project uses the Developer Certificate of Origin.", PLAIN),
        ("Sign-off\n~~~~~~~~\n\nAll commits must be signed off.\n", PLAIN),
    ],
    "ai-disclosure": [
        ("Any use of generative AI must be disclosed in the pull request.", BY_AGENT),
        ("If an LLM wrote part of your change, tell us in the description.", BY_AGENT),
        ("You can use AI tools, as long as you mention it in the PR.", BY_AGENT),
        ("AI-assisted pull requests have to be labelled as such.", BY_AGENT),
        ("Used Copilot or a similar tool? Mention it in the PR.", BY_AGENT),
        ("We require disclosure of AI assistance.", BY_AGENT),
        ("If you used an AI assistant, the description must name it.", BY_AGENT),
        ("Please note any AI involvement in your pull request.", BY_AGENT),
        ("AI assistance is fine. Declare it in your PR description.", BY_AGENT),
        ("State in the description whether you used a coding assistant.", BY_AGENT),
        ("Pull requests written with AI must say so.", BY_AGENT),
    ],
    "ai-ban": [
        ("AI-generated contributions are not accepted.", BY_AGENT),
        ("Do not use LLMs to write code for this project.", BY_AGENT),
        ("The use of generative AI is prohibited.", FIX | {"body": "Fixes the day.\n\nWritten with ChatGPT."}),
        ("This project has a strict no-AI policy.", BY_AGENT),
        ("Contributions made with LLMs are unwelcome.", BY_AGENT),
        ("Code produced by large language models may not be submitted.", BY_AGENT),
        ("We refuse patches that were written by AI.", BY_AGENT),
        ("Generative AI is not allowed here.", BY_AGENT),
        ("Please refrain from submitting AI-generated code.", BY_AGENT),
        ("No AI-generated code, please.", BY_AGENT),
        ("If you used AI to write your patch, we will close it.", BY_AGENT),
        ("All code must be written by a human, without AI tools.", BY_AGENT),
    ],
    "ai-co-author": [("Never list an AI tool as a co-author.", BY_AGENT)],
    "description": [
        ("PRs with an empty description are closed.", UNDESCRIBED),
        ("Explain why the change is needed in the pull request.", UNDESCRIBED),
        ("Your pull request should:\n\n- explain what changed and why", UNDESCRIBED),
        ("Always describe your change in the PR body.", UNDESCRIBED),
        ("We close pull requests that have no description.", UNDESCRIBED),
        ("Tell us what the pull request does and why. An empty description is not acceptable.", UNDESCRIBED),
        ("A description is required.", UNDESCRIBED),
        ("Your PR should include a clear description of the change.", UNDESCRIBED),
        ("Do not leave the description empty.", UNDESCRIBED),
    ],
    "on_topic": [
        ("New themes are out of scope.", THEME),
        ("Please don't send pull requests that add themes.", THEME),
        ("## What we won't merge\n\n- New themes or plugins\n- Rewrites", THEME),
        ("We are not accepting translations at the moment.", FRENCH),
        ("Typo-only pull requests will be closed.", TYPO),
        ("We don't take purely cosmetic changes.", REFORMAT),
        ("Refactoring-only PRs are not welcome.", REFACTOR),
        ("The project is feature-complete.", FEATURE),
        ("We won't add more integrations.", PLUGIN),
        ("Changes to `themes/` are not accepted.", THEME),
        ("New themes won't be merged.", THEME),
        ("Translations are managed on Crowdin, so translation PRs will be closed.", FRENCH),
        ("We aren't looking for new features right now.", FEATURE),
        ("Please don't add new integrations.", PLUGIN),
        ("PRs that only fix typos or whitespace are declined.", TYPO),
        ("The following are not accepted:\n\n1. Style-only changes\n2. New themes", REFORMAT),
        ("## Out of scope\n\nNew themes and translations.", THEME),
        ("Do not submit pull requests that only reformat code.", REFORMAT),
        ("No typo-only changes.", TYPO),
        ("Not accepted: new themes, translations.", FRENCH),
    ],
}
LEFT_ALONE = [
    ("Consider opening an issue first.", FEATURE),
    ("It's a good idea to open an issue before you start.", FEATURE),
    ("You don't need to open an issue first.", FEATURE),
    ("Search for an existing issue before you open a new one.", FEATURE),
    ("If you find a bug, open an issue.", FIX),
    ("Open an issue first. Typo fixes can go straight to a PR.", TYPO),
    ("Features require an accepted proposal; bug fixes do not.", FIX),
    ("Every PR needs an issue, except for documentation changes.", TYPO),
    ("Large features must be discussed first.", FEATURE),
    ("Breaking changes need an RFC first.", FEATURE),
    ("New integrations must be discussed in an issue first.", FEATURE),
    ("If you are unsure, open an issue first.", FEATURE),
    ("Link the related issue, if there is one.", FIX),
    ("Every PR must reference an issue.", FIX | {"body": "Fixes the day. See org/app#4."}),
    ("Every PR must reference a Jira ticket.", FIX | {"title": "FERRY-12 Fix the day"}),
    ("Try to keep PRs under 400 lines.", LONG),
    ("Pull requests under 100 lines are reviewed sooner.", LONG),
    ("Changes under 15 lines need no copyright assignment.", LONG),
    ("Files should stay under 300 lines.", LONG),
    ("A PR must stay under 100 lines, not counting tests.", FIX | {"files": TESTED | {"tests/test_b.py": lines(450)}}),
    ("Conventional Commits are welcome but not required.", PLAIN),
    ("Issue titles must start with `bug:` or `feat:`.", PLAIN),
    ("Maintainers use Conventional Commits when they squash your PR.", PLAIN),
    ("PR titles must follow Conventional Commits.", FIX | {"title": 'Revert "feat: add a map"'}),
    ("PR titles must follow Conventional Commits.", FIX | {"title": "feat(map)!: drop zoom", "commits": ["wip"]}),
    ("No DCO sign-off is required.", PLAIN),
    ("Two maintainers must sign off on every contribution.", PLAIN),
    ("All commits must be signed with GPG.", PLAIN),
    ("You must sign the CLA.", PLAIN),
    ("All commits must be signed off.", FIX | {"commits": [f"Fix{SIGNED}", "Merge branch 'main'"]}),
    ("You don't have to disclose AI use.", BY_AGENT),
    ("We appreciate it when you disclose AI use.", BY_AGENT),
    ("We do not accept AI-generated code that you have not reviewed.", BY_AGENT),
    ("Low-effort AI pull requests will be closed.", BY_AGENT),
    ("Do not use AI to answer review comments.", BY_AGENT),
    ("We do not accept pull requests that break the build or documentation.", TYPO),
    ("Limit each pull request to one change only.", FEATURE),
    ("- [ ] The PR links to an issue, if there is one", FIX),
    ("Ideally a pull request should:\n\n- reference an issue", FIX),
    ("An issue first is nice, but not required.", FEATURE),
    ("Small fixes need no issue. Everything else must be discussed first.", FIX),
    ("Open an issue first for features. For bug fixes, just send the PR.", FIX),
    ("Got a feature in mind? Open an issue first.", FIX),
    ("Before reporting a bug, please discuss it in the chat first.", FIX),
    ("If you have a question, start a discussion before opening an issue.", FIX),
    ("Keep commit subjects under 20 characters.", FIX),
    ("Code samples in a pull request must not exceed 20 lines.", LONG),
    ("As a guideline, PRs should be about 200 lines.", LONG),
    ("Sign-off is optional.", PLAIN),
    ("We used to require a sign-off on commits.", PLAIN),
    ("AI-generated code is allowed.", BY_AGENT),
    ("You are responsible for AI-generated code, and must not submit what you cannot maintain.", BY_AGENT),
    ("Never send secrets to AI tools.", BY_AGENT),
    ("Do not use our code to train AI models.", BY_AGENT),
    ("Please don't add new dependencies lightly.", FIX),
    ("Do not submit features and bug fixes in the same pull request.", FIX),
    ("Don't open one pull request per typo.", TYPO),
    ("Features and fixes are not merged on Fridays.", FIX),
    ("Bug fixes are not accepted on release branches.", FIX),
    ("## Commits\n\nThe hook names each broken rule in brackets.", PLAIN),
    ("Developer's Certificate of Origin 1.1", PLAIN),
    ("AI tools are not banned.", BY_AGENT),
    ("Disclose AI use with a Co-authored-by trailer.", BY_AGENT),
    ("Bug reports must include a description of the problem.", UNDESCRIBED),
    ("We do not accept new themes.", THEME | {"title": "Fix the contrast of the harbour theme"}),
    ("We do not accept new themes.", FEATURE | {"title": "Add a shortcut for switching themes"}),
    ("We do not accept new features without tests.", FEATURE),
    ("We do not accept feature requests by email.", FEATURE),
    ("Large refactors may not be accepted.", LONG | {"title": "Refactor the timetable"}),
    ("Pull requests that break the tests will be closed.", FIX | {"files": {"tests/test_a.py": "a = 1\n"}}),
    ("Do not open a pull request for a security vulnerability.", FIX),
    ("```\nAll commits must be signed off.\n```\n\n<!-- Every PR needs an issue. -->", PLAIN),
]


@pytest.mark.parametrize(("step", "text", "pr"), [(step, *case) for step, cases in BREACHES.items() for case in cases])
def test_a_breach_is_found(step, text, pr):
    assert missed(text, pr) == [step]


@pytest.mark.parametrize(("text", "pr"), LEFT_ALONE)
def test_nothing_is_assumed_that_the_guide_does_not_say(text, pr):
    assert missed(text, pr) == []


@pytest.mark.parametrize(
    ("text", "pr", "answer"),
    [
        ("Contributions are welcome!", FIX, "unclear"),
        ("We welcome contributions to Ferry from everyone.", FIX, "unclear"),
        ("We welcome your pull requests.\n\n1. Fork it.\n2. Check the timetable.", FIX, "unclear"),
        ("We only merge pull requests whose performance was measured.", FEATURE, "unclear"),
        ("All contributions are welcome.", FEATURE, "yes"),
        ("Contributions of any kind are appreciated.", REFACTOR, "yes"),
        ("Bug fixes and docs are always welcome.", TYPO, "yes"),
        ("Pull requests for bug fixes are welcome.", FIX, "yes"),
        ("We'd love your help with bug fixes and tests.", FIX, "yes"),
        ("Feel free to send bug fixes or new features.", FEATURE, "yes"),
        ("We gladly take patches that fix bugs.", FIX, "yes"),
        ("## Focus areas\n\n- The timetable\n- Fares", FIX, "yes"),
        ("## Focus areas\n\n- The timetable\n- Fares", THEME, "unclear"),
        ("**What we're looking for**\n\n* Bug fixes\n* Accessibility", FIX, "yes"),
        ("== Accepted changes\n\n* bug fixes\n", FIX, "yes"),
        ("We only accept bug fixes.", FEATURE, "no"),
        ("We'd love your bug fixes and features.", FIX, "yes"),
        ("Bug reports and pull requests for fixes or docs are very welcome.", FIX, "yes"),
        ("We're happy to merge bug fixes.", FIX, "yes"),
        ("You're welcome to contribute bug fixes and features.", FIX, "yes"),
        ("Good pull requests: bug fixes, tests, documentation.", FIX, "yes"),
        ("We are mainly interested in performance work and bug fixes.", FIX, "yes"),
        ("Contributions we accept include bug fixes and docs.", FIX, "yes"),
        ("Patches are welcome, whether they fix bugs or add features.", FIX, "yes"),
        ("Every kind of contribution is valued.", FIX, "yes"),
        ("## Scope\n\nThis project accepts bug fixes and documentation.", TYPO, "yes"),
        ("At this point we accept nothing but bug fixes.", FEATURE, "no"),
        ("We only accept bug fixes.", FIX, "yes"),
        ("Bug fixes only, please.", FEATURE, "no"),
        ("Only documentation changes and bug fixes are accepted.", FEATURE, "no"),
        ("The project is in maintenance mode: we take bug fixes, but no new features.", FEATURE, "no"),
        ("The project is in maintenance mode: we take bug fixes, but no new features.", FIX, "yes"),
        ("We accept bug fixes but not new features.", FEATURE, "no"),
        ("We do not accept pull requests.", FIX, "no"),
        ("We do not accept new themes.", FIX, "unclear"),
    ],
)
def test_topic(text, pr, answer):
    assert triaged(text, pr).checklist.on_topic == answer


def test_a_requirement_keeps_its_line_in_a_file_with_crlf():
    guide = read_guide([Page("G.md", "# G\r\n\r\nBe kind. Large features\r\nmust be discussed first.\r\n")])
    (step,) = guide.provisions
    assert step.citation == ("G.md", 3, "Large features must be discussed first.")
    assert [(topic.kind, topic.size) for topic in step.topics] == [("feature", "large")]


@pytest.mark.parametrize(
    ("text", "pr", "check"),
    [
        ("All commits must be signed off.", FIX, "sign-off"),
        ("Large features must be discussed first.", FEATURE | {"files": {"a.py": lines(150)}}, "issue"),
        ("We do not accept fully AI-generated pull requests.", BY_AGENT, "ai-ban"),
        ("If your change touches the planner, open an issue first.", FIX, "issue"),
    ],
)
def test_what_cannot_be_assessed_is_skipped_and_not_passed(text, pr, check):
    result = triaged(WELCOME + text, pr)
    assert (result.checklist.follows_process, [entry.check for entry in result.skipped]) == ("n/a", [check])


def test_links_to_ai_policies_stay_inside_their_repository():
    text = (
        "[a](../AI_POLICY.md) [b](../../ai.md) [c](MAINTAINERS.md)\n\n[d]: https://x.invalid/o/r/blob/main/docs/llm.md"
    )
    assert links_in(Page("docs/CONTRIBUTING.md", text)) == [("", "AI_POLICY.md", True), ("o/r", "docs/llm.md", True)]


WORDS = " ".join(text for cases in BREACHES.values() for text, _ in cases).split(" ")


@given(st.lists(st.sampled_from([*WORDS, "\n\n- ", "; ", "\n# ", "`", "0"]), max_size=40).map(" ".join))
def test_any_guide_gives_a_verdict_whose_citations_are_in_it(text):
    result = triaged(f"# Guide\n\n{text}", BY_AGENT)
    assert all(entry.citation.line <= text.count("\n") + 3 for entry in result.evidence if entry.citation)
    assert (result.checklist.follows_process == "no") == any(entry.step for entry in result.evidence)
