"""Checks one PR call: its description against the rules, its review and its receipt."""

from prgate.core.errors import PrgateError
from prgate.core.regex import Regex
from prgate.features.hooks.agent import denials
from prgate.features.hooks.agent.run.change import CalledChange, change_of, workspace_of
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import is_known, unknown
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import require_all_branches

_GUARD = Regex(r"(?im)^[^#\n]*?\b(?:review|critics|audit)\b")


def why_denied(call: PrCall, session_folder: str, config_path: str | None, *, folder_is_sure: bool) -> str | None:
    if call.action == "bypass":
        return denials.BYPASS
    if call.body is not None and not is_known(call.body):
        return denials.unknown_description(call, call.body)
    try:
        workspace = workspace_of(call, session_folder, config_path)
        if not call.writes_description and not _guards_readying(workspace):
            return None
        called = change_of(workspace, call, folder_is_sure=folder_is_sure)
        rules = workspace.enforced_rules(called.change.base_commit)
        return _fault(workspace, call, called, rules)
    except PrgateError as fault:
        return denials.failure(call, str(fault))
    except Exception as fault:  # most agents let a call through when its hook crashes
        return denials.failure(call, f"unexpected {type(fault).__name__}: {fault}")


def _guards_readying(workspace: Workspace) -> bool:
    """Whether policy has review or an audit. Raises when that cannot be ruled out."""
    repository = workspace.repository
    base = repository.default_branch() if repository else None
    if repository and not base:
        require_all_branches(repository)
    try:
        policy = workspace.enforced_rules(base[1] if base else None).policy
    except PrgateError as fault:
        # A broken policy that has no word of either stops only the writing of a description.
        if _GUARD.search("\n".join([str(fault), *workspace.policy_texts(base[1] if base else None)])):
            raise
        return False
    return policy.review is not None or bool(policy.audit)


def _fault(workspace: Workspace, call: PrCall, called: CalledChange, rules: HouseRules) -> str | None:
    """Why the call is denied, or None. One denial names all that stands in the way."""
    if call.fill and call.body is None:
        title, body = _filled(workspace, call, called)
        call = call._replace(title=title, body=body)
    if call.body is not None and not is_known(call.body):
        return denials.unknown_description(call, call.body)
    faults, recheck = _description_faults(workspace, call, called, rules)
    policy, change = rules.policy, called.change
    needs_review = call.ready and policy.review is not None
    needs_receipt = bool(policy.audit or (policy.judge and call.body is not None))
    if change.diff is None:
        if faults:
            return denials.in_the_way(call, faults=faults, recheck=recheck)
        if needs_receipt:
            from prgate.features.hooks.agent.run.receipt import may_lack_receipt

            needs_receipt = may_lack_receipt(workspace, call, called, policy)
        return denials.unknown_diff(call, change.why_no_diff, called.remedy) if needs_review or needs_receipt else None
    if called.copy and (faults or needs_review or needs_receipt):
        return denials.not_pushed(call, called.head, called.copy, faults)
    review = receipt = ""
    if needs_review:
        from prgate.features.review.run.marker import why_pending

        review = why_pending(workspace, change, policy, called.head)
    if needs_receipt:
        from prgate.features.hooks.agent.run.receipt import receipt_wanted

        receipt = receipt_wanted(workspace, call, called, policy, will_change=bool(faults))
    if not (faults or review or receipt):
        return None
    return denials.in_the_way(call, faults=faults, recheck=recheck, review=review, receipt=receipt)


def _description_faults(workspace: Workspace, call: PrCall, called: CalledChange, rules: HouseRules) -> tuple[str, str]:
    """What the rules block, and the command that shows it again. Both are "" for a pass."""
    if call.body is None:
        return "", ""
    from prgate.features.check.run import check_change

    policy, title = rules.policy, call.title if is_known(call.title) else ""
    report = check_change(workspace, call.body, title, called.change, rules, policy.hook.profile, blocks_only=True)
    if not report.blocks:
        return "", ""
    from shlex import join

    base, head = called.change.base, called.head
    place = ["--base", base, *(["--head", head] if head else [])] if called.change.diff else ["--no-diff"]
    titled = ["--title", title] if any(finding.place for finding in report.blocks) else []
    file = call.file_in(workspace.folder) or "FILE"
    return denials.blocked(call, report.blocks), join(
        ["prgate", "check", file, *titled, *place, "--profile", policy.hook.profile]
    )


def _filled(workspace: Workspace, call: PrCall, called: CalledChange) -> tuple[str, str]:
    from prgate.descriptions.fill import fill

    change = called.change
    if not workspace.repository or not change.merge_base:
        return "", unknown(f"commits that --fill will read, and {change.why_no_diff}")
    commits = workspace.repository.commits(change.merge_base, change.head_commit)
    messages = [(commit.subject, commit.body) for commit in commits]
    title, body = fill(messages, called.head, call.fill or "fill", as_glab=call.command.startswith("glab"))
    return call.title or title, body
