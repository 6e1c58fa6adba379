"""Checks one PR call: its description against the rules, its review and its receipt."""

from prgate.core.errors import PrgateError
from prgate.core.regex import Regex
from prgate.features.hooks.agent import denials
from prgate.features.hooks.agent.run.change import CalledChange, change_of, workspace_of
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import is_known, unknown
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.change import particulars_in_git, require_all_branches

_GUARDS_READYING = Regex(r"(?im)^[^#\n]*?\b(?:review|critics|audit|extends)\b")
_GUARDS_TITLE = Regex(r"""(?im)^[^#\n]*?(?:\bextends\b|\bkind *= *["']title)""")


def why_denied(call: PrCall, session_folder: str, config_path: str | None) -> str | None:
    if call.action == "bypass":
        return denials.BYPASS
    if call.body is not None and not is_known(call.body):
        return denials.unknown_description(call, call.body)
    try:
        workspace = workspace_of(call, session_folder, config_path)
        if not call.writes_description and not _is_guarded(workspace, call):
            return None
        called = change_of(workspace, call)
        rules = workspace.enforced_rules(called.change.base_commit)
        return _fault(workspace, call, called, rules)
    except PrgateError as fault:
        return denials.failure(call, str(fault))
    except Exception as fault:  # most agents let a call through when its hook crashes
        return denials.failure(call, f"unexpected {type(fault).__name__}: {fault}")


def _is_guarded(workspace: Workspace, call: PrCall) -> bool:
    """Whether policy has a say in a call that writes no description: by review, an audit or a record on titles.

    Raises when that cannot be ruled out.
    """
    repository = workspace.repository
    base = repository.default_branch() if repository else None
    if repository and not base and call.ready:
        require_all_branches(repository)
    try:
        policy = workspace.enforced_rules(base[1] if base else None).policy
    except PrgateError as fault:
        # A broken policy that has no word of these stops only the writing of a description.
        said = "\n".join([str(fault), *workspace.policy_texts(base[1] if base else None)])
        if (call.ready and _GUARDS_READYING.search(said)) or (call.title and _GUARDS_TITLE.search(said)):
            raise
        return False
    guards_title = bool(call.title) and any(record.kind == "title" for record in policy.require)
    return guards_title or (call.ready and (policy.review is not None or bool(policy.audit)))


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
    needs_receipt = bool(policy.audit and call.ready if call.body is None else policy.audit or policy.judge)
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
    policy, title = rules.policy, call.title if is_known(call.title) else ""
    if call.body is None and not (title and policy.require):
        return "", ""
    from prgate.features.check.run import check_change, check_title

    change = called.change
    if policy.require:
        known = particulars_in_git(workspace, change)
        # A pull request that exists keeps its base, whichever one the hook has assumed.
        change = change._replace(particulars=known if call.action == "create" or call.base else known._replace(base=""))
    if call.body is None:
        report = check_title(title, change, rules)
        return denials.blocked(call, report.blocks) if report.blocks else "", ""
    report = check_change(workspace, call.body, title, change, rules, policy.hook.profile, blocks_only=True)
    if not report.blocks:
        return "", ""
    from shlex import join

    base, head = called.change.base, called.head
    place = ["--base", base, *(["--head", head] if head else [])] if called.change.diff else ["--no-diff"]
    # A requirement's `when` can hang on the title.
    needs_title = any(finding.place or finding.rule.startswith("require.") for finding in report.blocks)
    titled = ["--title", title] if title and needs_title else []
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
