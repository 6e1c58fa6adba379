"""Each wording rule on faults and on their innocent look-alikes. The labels are model-labelled."""

import pytest

from prgate.workflows.guidelines.batch import guidelines

STORY, HEDGE = "gdl.no-deliberation-narrative", "gdl.normative-restraint"
POINTER, CIRCLE = "gdl.reason-not-pointer", "gdl.rule-not-reason"
FAULTS = {
    STORY: [
        "Following option D, store money as integers.",
        "Use the shared cache (Alternative B from the design review).",
        "After debate we landed on option 3: one schema per tenant.",
        "Use Option B, not Option A.",
        "Never skip hooks (reinforced for the fourth time).",
        "Reinforcement count = 4.",
        "As of 2025-03-01, all handlers must be async.",
        "The team adopted trunk-based development in 2023.",
        "Tags are signed (in effect from 2024-04-04).",
        "Rule added after the review on 2025-01-20.",
        "We moved to Vitest in October 2024.",
        "On March 3, 2025, an agent force-pushed to main.",
        "Last week an agent deleted the staging database.",
        "## Changelog (most recent first)\n\n- 2025-01-01 raised the limit",
        "## Previous versions\n\n- v1: allowed force pushes",
        "## Recent Changes\n\n- 004-export: Added a queue",
        "Lock first so the double-charge bug doesn't recur.",
        "Add a lock to prevent a future recurrence of the login bug.",
        "This wording passed 18/20 runs in our tests.",
        "Eval score went from 62% to 81% with this rule.",
        "Keep prompts short (7/9 on the external benchmark).",
        "Keep the key short, as Option C requires.",
        "Reinforcement round 2: close files.",
        "This policy took effect on 2024-05-01.",
        "Use the ISO date format (adopted 2025-01-15).",
        "## History\n\nThis guide began as a wiki page.",
        "## Changelog\n\n- Set the limit to 5.\n- Dropped the freeze.",
        "To prevent recurrence, lock the table first.",
        "Use 2 spaces (benchmark 7/9).",
        "Last March a migration locked the table for an hour, so batch them.",
        "Per Option B, keep sessions in Redis.",
        "Keep sessions in Redis (option C won the vote).",
        "We went with approach 2, so batch the writes.",
        "## Option E: one queue per tenant\n\nUse one queue per tenant.",
        "Use the outbox table, not Option A.",
        "Close the socket (reinforced 3 times).",
        "Close the socket (reinforced x2).",
        "Third reinforcement: close the socket.",
        "Close the socket. Reinforcement 12.",
        "### Reinforcement 2 (locks)",
        "Sign commits (added 2025-01-09).",
        "Sign commits. Adopted on 3 March 2025.",
        "Sign commits (decided 2025/03/04).",
        "We adopted this convention in June 2024.",
        "Since 2024-06-01, we sign commits.",
        "Sign commits (since 2024-06-01).",
        "2024-06-01 adopted: sign commits.",
        "- 2024-06-01: switched to signed commits.",
        "This rule has been in force since January 2023.",
        "Hold the lock to avoid a repeat of the Friday double charge.",
        "This prevents recurrence of the cache stampede.",
        "Check the quota; this prevents a recurrence.",
        "Drain first so that the DNS outage never happens again.",
        "Lead with the verb (scored 9/10 in the evaluation).",
        "Benchmark result: 14 out of 20 with this wording.",
        "On 2024-02-11 a deploy wiped the uploads bucket, so take a snapshot first.",
        "In March 2023 we lost a day of orders.",
        "Because of the outage on 12 May 2024, restart one node at a time.",
        "Last year's incident showed that backups need a restore test.",
        "Take a snapshot first (postmortem 2024-02-11).",
        "## History\n\n- 2024-01-02: first version",
        "## Decision log\n\n| Date | Decision |\n|---|---|\n| 2024-01-02 | Tabs |",
        "## 📜 Version history\n\n### 1.2.0\n\n- New flags",
        "## Changelog\n\nWe used to deploy on Fridays.",
    ],
    HEDGE: [
        "Where possible, you must always use types.",
        "Generally speaking, always use UTC.",
        "Tests should, as a rule, never hit the network.",
        "Developers may wish to consider a flag.",
        "Try to avoid globals where possible.",
        "Tests must typically pass.",
        "Ideally, you should write the test first.",
        "Try to always close the file.",
        "Always add a test if possible.",
        "It's usually a good idea to rebase.",
        "You might want to consider a feature flag.",
        "It may be worth adding an index.",
        "We strongly recommend that you consider a flag.",
        "You are strongly encouraged to consider a flag.",
        "Feel free to add a helper.",
        "You may optionally add a label.",
        "You are more than welcome to refactor.",
        "Reviewers should normally never push to the branch.",
    ],
    POINTER: [
        "- For commit message format, see `docs/commits.md`.",
        "- Logging → see `docs/logging.md`",
        "## Testing\n\nRefer to [TESTING](TESTING.md) for guidelines.",
        "- Naming (see the style guide).",
        "- Details are in docs/setup.md.",
        "- Please see the wiki for details.",
        "- Testing — see [the test guide](docs/test.md).",
        "- For releases, refer to `RELEASING.md`.",
        "- Follow CONTRIBUTING.md.",
        "- See the handbook.",
        "## Logging\n\nConsult the logging policy.",
        "- See [how to test](docs/test.md) for more information.",
    ],
    CIRCLE: [
        "Name things well because naming really matters a lot.",
        "Lint first because those are the rules.",
        "Write tests because testing matters.",
        "Write tests because tests are important.",
        "Use tabs, since that is the rule.",
        "Use tabs because we say so.",
        "Use tabs because that's how we do it.",
        "Sort imports because imports should be sorted.",
        "Lock the file, for obvious reasons.",
        "Lock the file (because it is good practice).",
        "Lock the file. Why: it is essential.",
    ],
}
SOUND = [
    "Option A: use Docker.\n\nWithout Docker, install from source.",
    "Pick one:\n\n- Docker (Option A)\n- Source (Option B)",
    "Use Option A for small files and Option B for large ones.",
    "Present two designs as Option A and Option B, and wait for a decision.",
    "On a blank page, use Option A above.",
    "Option 1 is selected by default.",
    "Map Option A to the first radio button.",
    "Use the API version introduced in 2024-06-01 or later.",
    "Target ES modules (introduced in 2015).",
    "Assert that the job failed on 2024-01-01.",
    "Use the 2024 regression dataset.",
    "Add a test to prevent recurrence.",
    "Fix the cause, not the symptom, to prevent recurrence.",
    "Run benchmark 1/2 on the first shard.",
    "1 of 10 requests goes to the eval queue.",
    "A trial of 7/14 days is set per plan.",
    "## Changelog\n\n- Updated automatically by the release job.",
    "## Changelog\n\nManaged with changesets.",
    "## Decision log\n\nAccepted decisions live in `docs/adr/`.",
    "Use the tax table effective 2025-01-01 for new invoices.",
    "Python 3.12 was introduced in 2023.",
    "Benchmark on 2 of 4 cores.",
    "Split the evaluation set 80/20.",
    "Avoid a repeat of the same request within a second.",
    "## Changelog\n\nEach PR adds one line under Unreleased.\n\n- Fixed a crash.",
    "## Changelog\n\nGenerated from commit subjects by the release job.",
    "## History\n\nStored in the `history` table.",
    "The job usually must wait for the lock, so allow a minute.",
    "- Refer to the product as Acme.",
    "- Consult the owner.",
    "## Install\n\n### Option A: Docker\n\nRun the image.\n\n### Option B: source\n\nOption B needs a compiler.",
    "Choose Option B in the installer's menu.",
    "Hold Option F to move a word forward.",
    "If the user picked option 2, stop.",
    "Return an Option<T> wrapper.",
    "Use the option I described above.",
    "Space the reinforcement 2.5 cm apart.",
    "Export the orders added after 2024-01-01.",
    "List the commits since 2024-01-01 with their authors.",
    "Support for version 1 ends on 2027-03-01.",
    "Records are deleted on 2027-01-01.",
    "In each postmortem, list the actions that prevent a recurrence.",
    "- Long-term fix to prevent recurrence",
    "Merge when at least 8 of 10 benchmark runs are faster.",
    "The evaluation must pass 9/10 cases.",
    "File an incident report in 2 days.",
    "## Changelog\n\nAdd an entry for each change, like this:\n\n- Fixed a crash on start.\n- Added a flag.",
    "## Changelog\n\nEntries go under Unreleased.",
    "## History\n\nKeep the git history linear.",
    "## History\n\nThe history panel lists recent searches.",
    "The build should usually take a minute.",
    "You must always close the file.",
    "The reply may be empty, and callers may retry.",
    "Users may want to export their data, so keep the format stable.",
    "- Never force-push: see the handbook.",
    "- Read `docs/style.md` before you edit a template.",
    "- See `docs/build.md` for the flags that each platform needs.",
    "- Give each migration a down step.\n  - See the handbook.",
    "## Errors\n\n- Raise typed errors.\n\nSee the error guide.",
    "## Further reading\n\n- See the handbook.",
    "See `AGENTS.md`.",
    "Sort the keys because order matters.",
    "Keep the header because it is required by the proxy.",
    "Keep the lock because it is important that only one writer runs.",
    "Bad: you should generally always rebase.",
    "Avoid hedges such as must usually and should probably.",
    "Never write rules like these:\n\n- We chose Option B.\n- You should probably rebase.",
    "| Before | After |\n|---|---|\n| We chose Option B. | Retry twice. |",
    "~~We chose Option B.~~ Retry twice.",
    "Do not write 'we chose Option B' in a rule.",
    "<!-- Option B was adopted 2024-01-01 -->\nRetry twice.",
    "    We chose Option B.",
]


def rules_in(text, **more):
    return [finding.rule for finding in guidelines(text, **more).findings]


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule, texts in FAULTS.items() for text in texts])
def test_a_fault_is_found(rule, text):
    assert set(rules_in(text)) == {rule}


@pytest.mark.parametrize("text", SOUND)
def test_a_look_alike_is_left_alone(text):
    assert rules_in(text) == []


@pytest.mark.parametrize(
    "text", ["Label each pod, as Kubernetes does.", "Use Kubernetes-style labels.", "Like Kubernetes, label pods."]
)
def test_likeness_counts_only_for_a_precedent_that_policy_names(text):
    config = '[guidelines]\nprecedents = ["Kubernetes"]'
    assert rules_in(text, config=config) == [STORY]
    assert rules_in(text) == rules_in("Deploy to Kubernetes.", config=config) == []


def test_only_a_story_blocks_and_policy_beats_that():
    text = "We chose Option B.\n\nYou should probably rebase.\n"
    assert [finding.severity for finding in guidelines(text).findings] == ["block", "warn"]
    assert guidelines(text, config=f'[rules]\n"{STORY}" = "warn"').verdict == "pass"


def test_a_comment_suppresses_the_next_block_except_under_strict():
    text = f"<!-- prgate-ignore: {STORY} -- the vendor's name for the plan -->\nWe chose Option B.\n"
    report = guidelines(text)
    assert (report.verdict, [entry.reason for entry in report.suppressed]) == (
        "pass",
        ["the vendor's name for the plan"],
    )
    assert guidelines(text, config='profile = "strict"').verdict == "fail"
