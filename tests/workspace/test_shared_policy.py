"""`extends`."""

import pytest

from prgate.core.errors import PrgateError
from prgate.workspace import Workspace
from tests.hooks.asking import denial
from tests.support.sandbox import GOOD

ISSUE = '[[require]]\nkind = "issue"\n'
OPEN = "gh pr create -t 'Move it' -F body.md"


def pattern(id, message="no"):
    return f'[[patterns]]\nid = "{id}"\npattern = "x"\nmessage = "{message}"\n'


def policy_of(box, files, config=None):
    box.write(files)
    return Workspace(str(box.repo), config and str(box.repo / config)).working_rules().policy


def test_keys_win_and_records_add_up_through_a_chain_and_under_config(box):
    box.git("init", "-q")
    files = {
        "org/root.toml": 'min-prose = 1\nmax-chars = 900\n[[deliverables]]\nlabel = "News"\n' + pattern("a") + ISSUE,
        "org/team.toml": 'extends = "org/root.toml"\nmin-prose = 2\n' + pattern("b", "theirs"),
        "prgate.toml": 'extends = "./org/team.toml"\n[[deliverables]]\nlabel = "News"\npaths = ["NEWS"]\n'
        + pattern("b", "ours"),
        "extra.toml": pattern("c") + '[[require]]\nkind = "sign-off"\n',
    }
    policy = policy_of(box, files, "extra.toml")
    assert (policy.min_prose, policy.max_chars) == (2, 900)
    assert [(one.id, one.message) for one in policy.patterns] == [("a", "no"), ("b", "ours"), ("c", "no")]
    assert [(one.label, one.paths) for one in policy.deliverables] == [("News", ("NEWS",))]
    assert [one.kind for one in policy.require] == ["issue", "sign-off"]


def test_review_protects_the_shared_file(box):
    policy = policy_of(box, {"prgate.toml": 'extends = "org/base.toml"\n', "org/base.toml": "[review]\n"})
    assert policy.review.protected == ("org/base.toml",)


@pytest.mark.parametrize(
    ("reference", "shared", "said"),
    [
        ("base.toml", 'extends = "base.toml"', "in a cycle"),
        ("gone.toml", "", "does not exist"),
        ("../base.toml", "", "out of the repository"),
        ("/base.toml", "", "out of the repository"),
        (".git/config", "", "out of the repository"),
        ("link.toml", "", "does not exist"),
        ("org/policy:base.toml@main", "", "full id of a commit"),
        ("base.toml", '[models.hunter2]\nkind = "command"', "models"),
        ("base.toml", "password hunter2", "not a valid policy"),
        ("base.toml", 'hunter2 = "a"', "not a valid policy"),
        ("base.toml", 'extends = "hunter2"', "does not exist"),
        ("base.toml", 'required-version = ">=999"', ">=999"),
    ],
)
def test_what_cannot_be_had_is_an_error_that_quotes_nothing(box, reference, shared, said):
    box.write({"base.toml": ""}, under=box.home)
    (box.repo / "link.toml").symlink_to(box.home / "base.toml")
    with pytest.raises(PrgateError, match=said) as raised:
        policy_of(box, {"prgate.toml": f'extends = "{reference}"', "base.toml": shared})
    assert "hunter2" not in str(raised.value)


def test_a_gate_reads_the_shared_file_from_the_base(box):
    box.start_feature({"prgate.toml": 'extends = "base.toml"', "base.toml": ISSUE}, {"base.toml": ""})
    box.write({"body.md": GOOD})
    assert "require.issue" in denial(box, OPEN)
    assert "CI uses the one on origin/main" in box.prgate("check", "body.md", code=0).stdout


def test_a_broken_shared_file_may_hold_a_guard_and_so_denies_a_merge(box):
    box.start_feature({"prgate.toml": 'extends = "base.toml"', "base.toml": "[review]\nquorom = 1\n"})
    assert "not a valid policy" in denial(box, "gh pr merge")


def share(box, server, owner=None):
    project = f"{owner or server.path.partition('/')[0]}/policy"
    commit = server.set_files({"base.toml": 'extends = "issue.toml"', "issue.toml": ISSUE}, project=project)
    box.start_feature({"prgate.toml": f'extends = "{project}:base.toml@{commit}"'})
    server.host_repository(box)
    box.write({"body.md": GOOD})


def test_the_hook_reads_only_the_cache_and_names_the_command_that_fills_it(box, server):
    share(box, server)
    command = denial(box, OPEN).partition("run `prgate ")[2].partition("`")[0]
    assert command.startswith("fetch") and not server.requests
    assert "prgate fetch" in box.prgate("doctor", code=1).stdout
    box.prgate(*command.split(), code=0)
    server.requests.clear()
    assert "require.issue" in denial(box, OPEN)
    assert "require.issue" in box.prgate("check", "body.md", code=1).stdout
    assert not server.requests


def test_another_owners_policy_is_not_asked_for(box, github):
    share(box, github, "stranger")
    assert "another owner" in box.prgate("check", "body.md", code=2).stderr and not github.requests
