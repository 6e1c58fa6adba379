"""What the hook reads from a command, against what the real gh, glab and tea then send."""

import pytest

from prgate.features.check import run as check
from tests.clients.forge import OpeningForge
from tests.clients.programs import client
from tests.hooks.asking import FALSE_CLAIM, denial

GLAB = "glab mr create --yes -b main"
QUIET = {
    "GH_TELEMETRY": "false",
    "GH_NO_UPDATE_NOTIFIER": "1",
    "GLAB_SEND_TELEMETRY": "false",
    "GLAB_CHECK_UPDATE": "false",
}
PLAIN = [
    "gh pr create -t T -F body.md",
    'gh pr create -t T --body="$(cat body.md)" -dH feature',
    "gh pr create -t T -b first -F body.md",
    "gh api repos/org/app/pulls -f head=feature -f base=main -F body=@body.md",
    f'{GLAB} -t T -d "$(cat body.md)"',
    f"{GLAB} -t T --description=text -s feature",
    'tea pr create -t T -d "$(cat body.md)"',
    "tea pulls c -title T -description text --head feature",
    "tea pull create --title=T -d=text -b main",
    "tea pr create -t T",
    "tea api -X POST repos/{owner}/{repo}/pulls -f head=feature -F body=@body.md",
    "tea api -X POST repos/org/app/pulls --field body=@body.md",
]
FILLED = [
    "gh pr create --fill",
    "gh pr create --fill-first",
    "gh pr create --fill-verbose",
    f"{GLAB} --fill",
    f"{GLAB} --fill --fill-commit-body",
]


@pytest.fixture
def forge(box):
    box.start_feature()
    box.write({"body.md": FALSE_CLAIM, ".git/info/exclude": "body.md\n"})
    box.git("push", "-qu", "origin", "feature")
    with OpeningForge(box.home / "origin.git") as server:
        yield server
        server.shutdown()


def sent_by(box, forge, command):
    """Runs the command with the real program, and gives the description that the forge received."""
    name = command.split()[0]
    url = "http://github.localhost/org/app.git" if name == "gh" else f"http://{forge.host}/org/app.git"
    if name != "tea":  # which then cannot read the remote's address
        box.git("config", f"url.{forge.origin}.pushInsteadOf", url)
    box.git("remote", "set-url", "origin", url)
    box.git("update-server-info", cwd=forge.origin)
    settings = {
        "glab-cli": f'hosts:\n  "{forge.host}": {{token: dummy, api_protocol: http, git_protocol: http}}\n',
        "tea": f"logins:\n- {{name: mock, url: 'http://{forge.host}', token: dummy, default: true, user: org}}\n",
    }
    for folder, text in settings.items():
        box.write({f"config/{folder}/config.yml": text}, under=box.home)
        (box.home / f"config/{folder}/config.yml").chmod(0o600)
    variables = QUIET | {"PATH": f"{client(name).parent}:{box.env['PATH']}", "GITLAB_HOST": forge.host}
    if name == "gh":
        variables |= {"GH_HOST": "github.localhost", "GH_TOKEN": "dummy", "HTTP_PROXY": f"http://{forge.host}"}
    box.run("bash", "-c", command, env=variables, code=0)
    return forge.opened.pop()


def checked_by_the_hook(box, command, monkeypatch):
    """The description and the head commit that the hook gives to the rules."""
    seen, real = [], check.check_change
    monkeypatch.setattr(check, "check_change", lambda *given, **more: seen.append(given) or real(*given, **more))
    denial(box, command)
    ((_, body, _, change, *_),) = seen
    return body, change.head_commit


def lines(text):
    return [line.rstrip() for line in text.split("\n") if line.strip()]


@pytest.mark.parametrize("command", PLAIN)
def test_a_given_description(box, forge, monkeypatch, command):
    assert checked_by_the_hook(box, command, monkeypatch)[0].rstrip() == sent_by(box, forge, command).rstrip()


@pytest.mark.parametrize("commits", [1, 2])
@pytest.mark.parametrize("command", FILLED)
def test_a_description_from_commits_after_a_merge_of_the_base(box, forge, monkeypatch, command, commits):
    box.git("commit", "--amend", "-m", "Move the night tariff\n\nNight starts earlier.\n\nAdded unit tests.")
    if commits == 2:
        box.commit({"src/day.py": "DAY_STARTS = 7\n"}, "Add a day tariff\n\nIt starts at seven.")
    box.git("switch", "-q", "main")
    box.commit({"other.txt": "x\n"})
    box.git("switch", "-q", "feature")
    box.git("merge", "-q", "--no-edit", "main")
    box.git("push", "-qf", "origin", "main", "feature")
    assert lines(checked_by_the_hook(box, command, monkeypatch)[0]) == lines(sent_by(box, forge, command))


@pytest.mark.parametrize(
    "command",
    [
        "gh pr create -t T -b text --head feature",
        f"{GLAB} -t T -d text",
        f"{GLAB} -t T -d text -s feature",
        f"{GLAB} -t T -d text --push",
        f"{GLAB} --fill",
        "tea pr create -t T -d text",
        "tea pr create -t T -d text --head feature",
    ],
)
def test_with_a_commit_that_is_not_pushed_the_diff_is_the_one_that_the_forge_gets(box, forge, monkeypatch, command):
    box.commit({"tests/test_tariff.py": "def test_night(): ...\n"})
    _, head = checked_by_the_hook(box, command, monkeypatch)
    sent_by(box, forge, command)
    assert head == box.git("rev-parse", "feature", cwd=forge.origin)
