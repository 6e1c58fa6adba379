"""Runs the tests on the head, then the changed ones on the base's source, and records what that shows."""

from collections.abc import Sequence

from prgate.changes.facts import facts_of
from prgate.changes.kinds import kinds_of
from prgate.core.diff import Diff
from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.core.proof import Proof, ProvedTest
from prgate.features.prove.choice import Suite, is_another_runner, leaves_tests_out
from prgate.features.prove.division import Division, divide, is_test_file
from prgate.features.prove.report import Proving, shown_command
from prgate.features.prove.run.choice import codebase_at, find_suite
from prgate.features.prove.run.environment import without_secrets
from prgate.features.prove.run.ignored import copied_packages
from prgate.features.prove.run.rig import Rig
from prgate.features.prove.run.scratch import scratch_places
from prgate.features.prove.run.sides import Sides
from prgate.features.prove.runners.runner import Codebase
from prgate.features.prove.verdicts import BaseVerdict, HeadVerdict
from prgate.formats.plain import counted
from prgate.git.scratch import uncommitted_files, worktree_roots
from prgate.store.database import StoreError
from prgate.workspace import Workspace
from prgate.workspace.change import Change, change_to_check
from prgate.workspace.proofs import record_proof


def prove(workspace: Workspace, command: Sequence[str], *, whole: bool, base: str | None, head: str | None) -> Proving:
    repository = workspace.need_repository("prove")
    change = change_to_check(workspace, base, head)
    if not change.head_commit:
        raise PrgateError(f"there is no change to prove: {change.why_no_diff}")
    policy = workspace.enforced_rules(change.base_commit).policy
    codebase = codebase_at(repository, change.head_commit)
    suite = find_suite(repository, command, policy.prove, codebase)
    before = codebase_at(repository, change.merge_base or change.head_commit)
    division = divide(facts_of(change.diff or Diff(), policy.paths), suite, before, codebase, policy.paths)
    notes = []
    if not head and (unsaved := uncommitted_files(repository)):
        notes.append(f"the last commit was tested, without the uncommitted edits to {counted(len(unsaved), 'file')}")
    if division.other_tests:
        notes.append(f"{suite.runner.name} does not run {', '.join(division.other_tests)}")
    shown = shown_command(suite.command, repository.root)
    if not (whole or division.tests):
        reason = f"no test of {suite.runner.name} changed; --all runs the whole suite"
        return Proving(Proof("unknown", "not-run", command=shown), False, (), reason, "the change has no test", notes)
    on_head, on_base = _run(workspace, change, codebase, suite, division, policy, whole)
    # A command that takes no selection has run all its tests, whether or not they were asked for.
    selected = not (whole or suite.report)
    gap = "" if selected else _short_of_whole(suite, policy, codebase, division, on_head)
    if gap:
        notes.append(f"this is not the whole suite: the command is not `[prove] command`, and {gap}")
    proof = _proof(on_head, on_base, division)._replace(command=shown, whole=not (selected or gap))
    try:
        record_proof(workspace, change, proof)
    except StoreError as fault:
        raise PrgateError(
            f"the head's result is `{proof.head}`, but is not recorded: {fault.cause}", fault.remedy
        ) from None
    files = division.tests if selected and suite.runner.takes_paths else ()
    return Proving(proof, selected, files, on_head.reason, on_base.reason, notes)


def _run(
    workspace: Workspace,
    change: Change,
    codebase: Codebase,
    suite: Suite,
    division: Division,
    policy: Policy,
    whole: bool,
) -> tuple[HeadVerdict, BaseVerdict]:
    repository, environment = workspace.need_repository("prove"), without_secrets(workspace.user_settings)
    try:
        with scratch_places(worktree_roots(repository)) as places:
            rig = Rig(repository, change.head_commit, codebase, suite, places, environment, policy.prove.timeout)
            sides = Sides(rig, division, change.merge_base, copied_packages(codebase, division.source, places))
            on_head = sides.on_head(whole=whole)
            return on_head, sides.on_base(on_head, can_select=not suite.report)
    except OSError as fault:
        if isinstance(fault, BrokenPipeError):
            raise
        raise PrgateError(f"cannot set up the scratch clone: {fault}", "check TMPDIR and its free space") from None


def _short_of_whole(suite: Suite, policy: Policy, codebase: Codebase, division: Division, on_head: HeadVerdict) -> str:
    """How a run without prgate's selection still left tests out, or "".

    The policy's own command is the team's word on what the whole suite is.
    """
    if suite.command in (policy.prove.command, (*policy.prove.command, "--")):
        return ""
    if is_another_runner(suite, policy.prove, codebase):
        return "starts another runner"
    kept = (path for path in codebase.paths if "test" in kinds_of(path, policy.paths))
    if leaves_tests_out(suite, [path for path in kept if is_test_file(path, suite.runner, codebase)]):
        return "selects tests"
    reached = {file for file, _ in on_head.outcomes}
    # A report may name no files, and a run that settles nothing has its own reason.
    expected = () if suite.report or on_head.result == "unknown" else division.tests
    missed = next((file for file in (*division.other_tests, *expected) if file not in reached), "")
    return missed and f"ran nothing of {missed}"


def _proof(on_head: HeadVerdict, on_base: BaseVerdict, division: Division) -> Proof:
    tests = tuple(
        ProvedTest(*key, head, on_base.outcomes.get(key, "not-run")) for key, head in on_head.outcomes.items()
    )
    ran = {test.file for test in tests} - {test.file for test in tests if test.head == "skip"}
    left_out = (*(file for file in division.tests if file not in ran), *division.other_tests)
    return Proof(on_head.result, on_base.result, tests, left_out=left_out)
