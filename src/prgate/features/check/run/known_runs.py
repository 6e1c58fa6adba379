"""Gathers the runs that a description's claims about tests are held to. It is loaded only for such a claim."""

import os
from collections.abc import Sequence

from prgate.ci.signs import in_ci
from prgate.core.errors import PrgateError
from prgate.core.proof import KnownRuns, OnHead, Proof, ProvedTest
from prgate.features.check.run import RunSources
from prgate.workspace import Workspace
from prgate.workspace.change import Change


def known_runs(workspace: Workspace, change: Change, sources: RunSources) -> KnownRuns:
    if sources.junit:
        runs = KnownRuns((sources.junit,), can_require=True, from_junit=True)
    else:
        runs = _from_record(workspace, change, sources)
    if not sources.failed_checks:
        return runs
    try:
        # prgate's own job fails for the description, which says nothing of the tests.
        failed = tuple(name for name in sources.failed_checks() if "prgate" not in name.lower())
        return runs._replace(failed_checks=failed)
    except PrgateError as failure:
        return runs._replace(why_none=f"{runs.why_none}; the forge's checks were not read: {failure.cause}")


def read_junit_files(paths: Sequence[str]) -> Proof:
    """A job's reports as one run of the whole suite. With no scratch clone to blame, an error is a failure."""
    from prgate.core.junit import merged, qualified, read_junit
    from prgate.system.files import DIFF_LIMIT, read_bytes

    reports = (read_junit(read_bytes(path, DIFF_LIMIT), path) for path in paths)
    cases = [case for report in reports for case in merged(qualified(*entry) for entry in report)]
    tests = tuple(
        ProvedTest(case.file, case.name, "fail" if case.outcome == "error" else case.outcome) for case in cases
    )
    found = {test.head for test in tests}
    head: OnHead = "fail" if "fail" in found else "pass" if found - {"skip"} == {"pass"} else "unknown"
    return Proof(head, "not-run", tests, whole=True)


def _from_record(workspace: Workspace, change: Change, sources: RunSources) -> KnownRuns:
    if in_ci(os.environ):
        why_none, can_require = "CI has no record of a run; give the job's own reports with --junit", False
    else:
        why_none, can_require = "no run of this commit is on record; `prgate prove` makes one", sources.by_author
    if not (workspace.repository and change.head_commit):
        return KnownRuns(why_none="no commit is known whose run could be looked up; --junit takes a report")
    from prgate.workspace.proofs import recorded_proofs

    return KnownRuns(recorded_proofs(workspace, change), why_none, can_require)
