"""`gh pr create`, `edit`, `ready` and `merge`."""

from collections.abc import Sequence

from prgate.descriptions.fill import FillMode
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.pr_calls.flags import Flags, read_flags, spelled
from prgate.features.hooks.shell.state import State, Surroundings
from prgate.features.hooks.shell.unknown import unknown

_SHARED = "R/repo t/title b/body F/body-file B/base m/milestone attach "
_CREATE = spelled(_SHARED + "H/head T/template a/assignee l/label p/project r/reviewer recover")
_EDIT = spelled(
    _SHARED
    + " ".join(f"{verb}-{noun}" for verb in ("add", "remove") for noun in ("assignee", "label", "project", "reviewer"))
)
_MERGE = spelled("R/repo t/subject b/body F/body-file A/author-email match-head-commit")
_SWITCHES = spelled("h/help d/draft e/editor f/fill w/web")
_FILLS: dict[str, FillMode] = {"fill-first": "first", "fill-verbose": "verbose", "fill": "fill"}


def read_gh(verb: str, arguments: Sequence[str], state: State, surroundings: Surroundings) -> list[PrCall]:
    valued = {"create": _CREATE, "new": _CREATE, "edit": _EDIT, "ready": _MERGE, "merge": _MERGE}.get(verb)
    flags = read_flags(arguments, valued or {}, _SWITCHES)
    if valued is None or flags.on("help", "dry-run", "web", "undo", "disable-auto"):
        return []
    call = PrCall(f"gh pr {verb}", "ready", ready=True, repository=flags.text("repo"))
    selector = "".join(flags.operands[:1])
    if valued is _MERGE:
        return [call.about(selector)]
    call = call._replace(body=flags.value("body"), title=flags.text("title"), base=flags.text("base"))
    if file := flags.value("body-file"):  # given both, create takes the file and edit fails
        call = call.from_file(file, state, surroundings)
    if verb == "edit":
        edits_text = call.writes_description or call.title
        return [call._replace(action="edit", ready=False).about(selector)] if edits_text else []
    head = flags.text("head")
    call = call._replace(action="create", head=head, ready=not flags.on("draft"), as_pushed=bool(head))
    return [call if call.writes_description else _without_body(call, flags)]


def _without_body(call: PrCall, flags: Flags) -> PrCall:
    if mode := next((mode for flag, mode in _FILLS.items() if flags.on(flag)), None):
        return call._replace(fill=mode)
    if flag := next((flag for flag in ("editor", "recover", "template") if flags.on(flag)), None):
        return call._replace(body=unknown(f"what `--{flag}` brings"))
    return call._replace(body=flags.hidden() or "")
