"""Install and uninstall lose nothing of the user's, and change nothing outside the clone."""

import json
import signal
import sys
from itertools import count

import pytest

from prgate.core.errors import PrgateError
from prgate.features.setup.install.run import install, uninstall
from prgate.workspace import Workspace
from tests.setup.test_install import program, snapshot

REFUSES = "#!/bin/sh\necho the own hook ran >&2\nexit 1\n"
# Runs prgate, and stops it just before its Nth act on a file in the hooks folder, with a kill or a full disk.
INTERRUPTED = """
import errno, os, signal, sys
from prgate.cli.main import run

how, left = sys.argv[1], int(sys.argv[2])

def watch(event, args):
    global left
    writes = event != "open" or args[2] & (os.O_WRONLY | os.O_RDWR)
    if event.startswith(("open", "os.")) and writes and "/.git/hooks" in str(args[:2]):
        left -= 1
        if left == -1 and how == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if left == -1:
            print("interrupted")
            raise OSError(errno.ENOSPC, "No space left on device")

sys.addaudithook(watch)
sys.exit(run(sys.argv[3:]))
"""


@pytest.fixture
def here(box):
    box.start_feature()
    return Workspace(str(box.repo))


def own_hook_stops_a_push(box):
    return box.run("git", "push", "origin", "feature", code=1).stderr.count("the own hook ran") == 1


@pytest.mark.parametrize(("how", "is_link"), [("kill", False), ("kill", True), ("fail", False)])
@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_the_users_hook_runs_wherever_the_work_is_cut_short(box, here, verb, how, is_link):
    hook = box.repo / ".git/hooks/pre-push"
    program(box, "own-hook" if is_link else hook, REFUSES)
    if is_link:
        hook.symlink_to("../../own-hook")
    for step in count():
        if verb == "uninstall":
            install(here, ["git"])
        done = box.run(sys.executable, "-c", INTERRUPTED, how, step, verb, "git")
        assert own_hook_stops_a_push(box) and "Traceback" not in done.stderr
        install(here, ["git"])
        assert own_hook_stops_a_push(box)
        uninstall(here, ["git"])
        assert (hook.read_text(), hook.is_symlink()) == (REFUSES, is_link)
        if done.returncode != -signal.SIGKILL and "interrupted" not in done.stdout:
            break
    assert step >= (7 if verb == "install" else 1)


@pytest.mark.parametrize("had_hook", [False, True])
def test_lines_added_to_prgates_hook_outlast_install_and_uninstall(box, here, had_hook):
    hook = box.repo / ".git/hooks/pre-push"
    if had_hook:
        program(box, hook, '#!/bin/sh\necho "earlier $(basename "$0")" >&2\n')
    install(here, ["git"])
    hook.write_text(hook.read_text().replace("refs=", "echo added >&2\nrefs=", 1))
    assert "left alone" in install(here, ["git"]).notes[0]
    uninstall(here, ["git"])
    assert "hook pre-push" not in hook.read_text()
    said = box.run("git", "push", "-q", "origin", "feature", code=0).stderr
    assert said == "added\n" + "earlier pre-push\n" * had_hook


def test_a_hook_whose_call_of_prgate_was_edited_is_left_to_its_owner(box, here):
    install(here, ["git"])
    hook = box.repo / ".git/hooks/pre-push"
    hook.write_text(edited := hook.read_text().replace("    exit\n", "    make lint; exit\n"))
    assert "edited" in uninstall(here, ["git"]).left_to_do[0] and hook.read_text() == edited


@pytest.mark.parametrize("command", ["./guard.sh && {}", "{} | tee log", "./guard.sh;/opt/{}", "STRICT=1 {}"])
def test_a_command_that_does_more_than_call_prgate_stays(box, here, command):
    text = json.dumps({"hooks": {"PreToolUse": [{"hooks": [{"command": command.format("prgate hook claude")}]}]}})
    box.write({".claude/settings.json": text})
    assert "your own command" in uninstall(here, ["claude"]).left_to_do[0]
    assert (box.repo / ".claude/settings.json").read_text() == text


def test_files_that_are_links_within_the_clone_stay_links(box, here):
    box.write({"team/settings.json": "{}\n", "team/policy.toml": "", ".claude/keep": ""})
    (box.repo / ".claude/settings.json").symlink_to("../team/settings.json")
    (box.repo / "prgate.toml").symlink_to("team/policy.toml")
    before = snapshot(box.repo)
    install(here, ["claude"])
    assert "prgate hook" in (box.repo / "team/settings.json").read_text()
    uninstall(here, ["claude"])
    assert snapshot(box.repo) == before and (box.repo / ".claude/settings.json").is_symlink()


@pytest.mark.parametrize(
    ("link", "to", "target"),
    [
        (".claude", "../outside", "claude"),
        (".claude/settings.json", "../../outside/settings.json", "claude"),
        (".agents/skills", "../../outside", "codex"),
        ("prgate.toml", "../outside/empty", "codex"),
        (".github/workflows/prgate.yml", "../../../outside/absent", "github"),
        (".github/workflows/prgate.yml", "../../.git/hooks/post-merge", "github"),
        ("hooks", "../outside", "git"),
    ],
)
def test_no_link_is_followed_out_of_the_working_tree(box, here, link, to, target):
    box.write({"outside/settings.json": "{}", "outside/empty": ""}, under=box.home)
    box.git("config", "core.hooksPath", "hooks")
    (box.repo / link).parent.mkdir(parents=True, exist_ok=True)
    (box.repo / link).symlink_to(to)
    before = snapshot(box.home)
    with pytest.raises(PrgateError, match="symbolic link"):
        install(here, [target])
    assert snapshot(box.home) == before


def test_uninstall_removes_nothing_through_a_link(box, here):
    install(here, ["claude"])
    (box.repo / ".claude").rename(box.home / "outside")
    (box.repo / ".claude").symlink_to("../outside")
    before = snapshot(box.home)
    with pytest.raises(PrgateError, match="symbolic link"):
        uninstall(here, ["claude"])
    assert snapshot(box.home) == before
