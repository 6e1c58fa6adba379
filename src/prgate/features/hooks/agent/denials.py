"""What the agent hook says when it denies a call: the cause, and the way to get through on the next try."""

from collections.abc import Sequence

from prgate.core.regex import Regex
from prgate.core.report import Finding
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import cause_of, shown

BYPASS = (
    "prgate denied `prgate review bypass`: only a person may skip review. Run `prgate review` and deal with its "
    "findings. If no critic can answer, tell the user, who can run the bypass in their own terminal."
)
NOTHING_RAN = "No part of the command was run, its other steps included."
# Claude Code shows the model only a preview of a reason over 10,000 characters.
_LONGEST_LIST = 6_000
# What may stand between a command's words: a flag or two with their values, and line continuations, in JSON too.
# PowerShell may have them as a list, apart from the program's name: `$a = 'pr', 'create'; gh @a`.
_BLANK = r"(?:[\s,'\"]|\\+[nrt]?){1,40}+"
_GAP = rf"(?:{_BLANK}-[^\s\\]{{1,99}}+(?:{_BLANK}[^\s\\]{{1,99}}+)?){{0,2}}{_BLANK}"
_PR_COMMAND = Regex(
    rf"(?:\b|\\[nt])(?:(?:gh|glab)(?:\.exe)?{_GAP}[pm]r{_GAP}(?:create|new|edit|update|ready|merge)"
    rf"|tea(?:\.exe)?{_GAP}(?:pr|pulls?){_GAP}(?:create|c|edit|e|merge|m)"
    rf"|(?<=['\"])[pm]r{_BLANK}(?:create|new|edit|update|ready|merge)"
    rf"|(?:gh|tea) api{_GAP}\S{{0,200}}/pulls|prgate{_GAP}review{_GAP}bypass)\b"
    r"|(?:create|update)(?:_pull_request(?:_body)?|PullRequest)\b"
)


def mentions_pr_command(text: str) -> bool:
    """Whether text looks as if it holds a PR command. It is used only when proper reading has failed."""
    return _PR_COMMAND.search(text) is not None


def unreadable(what: str, why: str) -> str:
    return (
        f"prgate denied this call: it mentions a pull request command, and the {what} cannot be read ({why}). "
        "Save the description to a file, and run that one command by itself with --body-file FILE."
    )


def unknown_description(call: PrCall, text: str) -> str:
    return (
        f"{_denied(call)} the description cannot be checked, because it depends on {cause_of(text)}. "
        f"Write it to a file in a separate call, then {_with_file(call)}."
    )


def failure(call: PrCall, fault: str) -> str:
    retry = f"Once that is mended, {_with_file(call)}." if call.writes_description else "Mend that, then try again."
    return f"{_denied(call)} prgate could not check it: {fault}. {retry}"


def too_slow(call: PrCall, seconds: float) -> str:
    return (
        f"{_denied(call)} prgate could not check it within {seconds:g} s. Try once more. If that fails too, run "
        "`prgate check FILE` to see what is slow, such as a very large diff or a git that hangs, and tell the user."
    )


def blocked(call: PrCall, findings: Sequence[Finding]) -> str:
    """What to mend in a description with blocking findings."""
    lines: list[str] = []
    size = 0
    for finding in findings:
        size += len(entry := _entry(finding))
        if size > _LONGEST_LIST and lines:
            lines.append(f"- and {len(findings) - len(lines)} more")
            break
        lines.append(entry[:_LONGEST_LIST])
    source = "the description that --fill makes of the commits" if call.fill else "the description"
    if any(finding.place for finding in findings):
        source = "the title" if all(finding.place == "title" for finding in findings) else "the pull request"
    return "\n".join([f"{source} needs these changes.", *lines])


def no_receipt(call: PrCall, why: str, steps: Sequence[str], file: str) -> str:
    """The steps that earn a receipt and get the call through."""
    again = _with_file(call).replace("FILE", file) if call.writes_description else "run the command again"
    numbered = [f"{number}. {step}" for number, step in enumerate([*steps, again], 1)]
    return "\n".join([f"a receipt is needed: {why}. In separate calls:", *numbered])


def unknown_diff(call: PrCall, why: str, remedy: str) -> str:
    return (
        f"{_denied(call)} receipts and review are tied to the diff, which cannot be known here: {shown(why)}. "
        f"{shown(remedy)}."
    )


def not_pushed(call: PrCall, branch: str, copy: str, faults: str) -> str:
    """For a call that would open a pull request of `copy`, while the local branch has other commits."""
    held = f"\nAgainst {copy}, {faults}" if faults else ""
    return (
        f"{_denied(call)} this call does not push, so the pull request would hold {copy}, which differs from {branch} "
        f"here. Push the branch, or pull it if it is behind, and then run the command again.{held}"
    )


def in_the_way(call: PrCall, *, faults: str = "", recheck: str = "", review: str = "", receipt: str = "") -> str:
    """One denial for all that stands in the way, in the order in which to deal with it. Any part may be "".

    `faults` is from `blocked`, and `recheck` is the command that shows them again. `review` says why that is pending,
    and `receipt` is from `no_receipt`.
    """
    draft = " A draft pull request does not wait for review." if call.action == "create" else ""
    parts = [faults, review and f"{'Also, ' if faults else ''}{review.removesuffix('.')}.{draft}"]
    if receipt:
        order = "Clear review first, since a fix would void a receipt. Then " if review else "Then " if faults else ""
        parts.append(order + receipt)
    elif faults and not call.writes_description:
        parts.append("Run the command again with such a title.")
    elif faults:
        parts.append(f"Make the changes, then {_with_file(call)}. To check a file first: `{recheck}`")
    return f"{_denied(call)} " + "\n".join(filter(None, parts))


def _denied(call: PrCall) -> str:
    return f"prgate denied `{call.command}`:"


def _entry(finding: Finding) -> str:
    place = f"{finding.path}, line {finding.line}" if finding.path else finding.place or f"line {finding.line}"
    quoted = f"\n  > {finding.excerpt}" if finding.excerpt else ""
    fix = finding.fix.replace("\n", "\n       ")
    return f"- [{finding.rule}] {place}: {finding.message}{quoted}\n  fix: {fix}"


def _with_file(call: PrCall) -> str:
    if call.command.startswith("gh pr"):
        return "run the command again with --body-file FILE"
    if call.command.startswith("glab"):
        return 'run `glab mr` with --description "$(cat FILE)", which is its form of --body-file'
    if call.command.startswith("tea pr"):
        return 'run the command again with --description "$(cat FILE)", which is its form of --body-file'
    if call.command.startswith(("gh api", "tea api")):
        return "run the command again with -F body=@FILE, or use `gh pr` with --body-file FILE"
    return "call the tool again with that text as its body, or use `gh pr` with --body-file FILE"
