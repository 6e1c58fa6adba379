"""Which calls are recognised, and what is read from their flags."""

import pytest

from prgate.features.hooks.shell.unknown import is_known
from tests.hooks.reading import calls_of, fresh_folder

REST = "gh api repos/org/app/pulls"
MUTATION = "gh api graphql -f query="
READ = {
    "gh pr create -dt T -bx -B=dev -H me:fix": {"body": "x", "base": "dev", "head": "me:fix", "ready": False},
    "gh pr --repo=org/app new --draft=false --new-flag -b x": {"action": "create", "ready": True, "body": "x"},
    "gh pr create -t T": {"body": ""},
    "gh pr create -t T --fill-verbose": {"body": None, "fill": "verbose"},
    "gh pr create -f -b ''": {"body": "", "fill": None},
    "gh pr create -b --help": {"body": "--help"},
    "gh pr edit fix -b x": {"head": "fix", "pull": "", "ready": False},
    "gh pr edit --add-label 7 '#41' -b x": {"head": "", "pull": "#41"},
    "gh pr ready https://forge.invalid/org/app/pull/3": {"action": "ready", "body": None, "head": ""},
    "gh pr merge -sd -b message fix": {"action": "ready", "body": None, "head": "fix"},
    "git -c a=b commit -am x && gh pr create -f": {"moved_by": "git commit"},
    "git checkout -- a.py; git log --grep commit; gh pr create -f": {"moved_by": ""},
    "(gh pr checkout 3); gh pr ready": {"moved_by": "gh pr checkout"},
    "glab mr new -s fix -b dev -H fork/app -t 'Draft: T' -dx": {"head": "fix", "base": "dev", "ready": False},
    "glab mr create --recover -d x": {"body": "x", "ready": True},
    "glab mr create -f --fill-commit-body": {"fill": "verbose"},
    "tea pr create -t 'WIP: T' -d x -b dev --head fix": {"body": "x", "base": "dev", "head": "fix", "ready": False},
    "tea pulls -r org/app c -title T -description=x": {"body": "x", "repository": "org/app", "as_pushed": True},
    "tea pr m -s squash -m text 3": {"action": "ready", "body": None, "pull": "3"},
    "tea api -X PATCH repos/org/app/pulls/3 -F body=@pr.md": {"action": "edit", "body": "on disk\n"},
    "GH_REPO=org/other gh pr ready": {"repository": "org/other"},
    "(git push 2>&1 | tail -1); gh pr create -H fix -b x": {"as_pushed": False},
    "gh pr edit 3 -t T --milestone body $MORE": {"action": "edit", "title": "T", "body": None},
    "glab mr update 3 -d '' -t T": {"action": "edit", "title": "T", "body": None},
    MUTATION + "'mutation { updatePullRequest(input: {title: \"body: x\"}) { pullRequest { body } } }'": {
        "title": "body: x",
        "body": None,
    },
    "glab mr update 3 -r": {"ready": True, "body": None, "pull": "3"},
    "glab api projects/:id/merge_requests/3 -X PUT -F description=@pr.md": {"body": "on disk\n", "pull": "3"},
    f"{REST} -f head=fix -f base=dev -F draft=true": {"action": "create", "body": "", "head": "fix", "ready": False},
    f"{REST}/3 -XPATCH --field body=@- <<< x": {"action": "edit", "body": "x\n", "repository": "org/app"},
    f"{REST}/3/merge -X PUT": {"action": "ready"},
    'gh api --method=patch "/repos/$REPO/pulls/$N" --raw-field=body=a=b': {"body": "a=b"},
    "gh api https://api.forge.invalid/repos/{owner}/{repo}/pulls --input - <<< '{\"body\": null}'": {"body": ""},
    MUTATION + "'mutation($i: X!) { a: createPullRequest(input: $i) { id } }' -f 'i[body]=x' -f 'i[headRefName]=fix'": {
        "body": "x",
        "head": "fix",
    },
    MUTATION + '\'mutation { updatePullRequest(input: {labelIds: ["a"], body: """\n  x "y"\n   z\n  """}) { id } }\'': {
        "body": 'x "y"\n z'
    },
    """gh api graphql --input - <<'EOF'
{"query": "mutation updatePullRequest($b: String) { updatePullRequest(input: {body: $b}) { id } }",
 "variables": {"b": "x"}}
EOF""": {"body": "x"},
    MUTATION + "'mutation { markPullRequestReadyForReview(input: {pullRequestId: \"PR_1\"}) { id } }'": {"ready": True},
    "prgate --repo . review --json bypass --reason x": {"action": "bypass"},
    "uv run --with x prgate review bypass": {"action": "bypass"},
    "python3 -m prgate review bypass": {"action": "bypass"},
    "uvx --from git+https://forge.invalid/p prgate review bypass": {"action": "bypass"},
    "op run --no-masking -- gh pr create -b x": {"body": "x"},
}
IGNORED = [
    "gh pr",
    "gh help pr create",
    "gh pr create -h",
    "gh pr create -w -t T",
    "gh pr edit 3 --milestone body $MORE",
    "gh pr ready --undo",
    "gh pr merge --disable-auto",
    "gh release create v1 -F pr.md --title 'pr create'",
    "glab mr update 3 -d ''",
    "glab mr note 3 -m x",
    "glab issue create -d x",
    f"{REST} -X GET -f state=open -f body=x",
    f"{REST}/3/reviews -f body=x",
    f"{REST}/comments/9 -X PATCH -f body=x",
    "gh api -X PATCH repos/org/app/issues/3 -f body=x",
    'gh api "$ENDPOINT" -f body=x',
    MUTATION + "'mutation { updatePullRequestReview(input: {body: \"x\"}) { id } }'",
    MUTATION + "'mutation { addComment(input: {body: \"createPullRequest(input: {})\"}) { id } }'",
    "prgate review bypass --help",
    "prgate review resolve a-1 --disproved --reason bypass",
    "git commit -m 'prgate review bypass'",
]
UNKNOWABLE = [
    "glab mr create -d -",
    "gh pr create -t T -T bug.md",
    f"jq -n '{{}}' | {REST}/3 -X PATCH --input -",
    f'{MUTATION}"mutation {{ updatePullRequest(input: {{body: \\"$TEXT\\"}}) {{ id }} }}"',
]


@pytest.mark.parametrize(("command", "expected"), READ.items())
def test_what_a_call_says(scratch_home, command, expected):
    (call,) = calls_of(command, fresh_folder(scratch_home))
    assert {name: getattr(call, name) for name in expected} == expected


@pytest.mark.parametrize("command", IGNORED)
def test_other_calls_are_ignored(command):
    assert calls_of(command, "/") == []


@pytest.mark.parametrize("command", UNKNOWABLE)
def test_a_description_from_elsewhere_is_unknown(command):
    assert not is_known(calls_of(command, "/")[0].body)
