"""`glab mr create`, `update` and `merge`. Its short flags are not gh's: `-b` is the base and `-d` the description."""

from collections.abc import Sequence

from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.pr_calls.flags import read_flags, spelled
from prgate.features.hooks.shell.state import State, Surroundings
from prgate.features.hooks.shell.unknown import unknown

_SHARED = "R/repo t/title d/description description-file a/assignee l/label m/milestone reviewer "
_CREATE = spelled(_SHARED + "b/target-branch s/source-branch H/head i/related-issue target-project template")
_UPDATE = spelled(_SHARED + "target-branch u/unlabel")
_MERGE = spelled("R/repo m/message squash-message sha")
_SWITCHES = spelled("h/help f/fill w/web r/ready")


def is_draft_title(title: str) -> bool:
    return title.lower().startswith(("draft:", "[draft]", "(draft)"))


def read_glab(verb: str, arguments: Sequence[str], state: State, surroundings: Surroundings) -> list[PrCall]:
    valued = {"create": _CREATE, "new": _CREATE, "update": _UPDATE, "merge": _MERGE, "accept": _MERGE}.get(verb)
    flags = read_flags(arguments, valued or {}, _SWITCHES)
    if valued is None or flags.on("help", "web"):
        return []
    call = PrCall(f"glab mr {verb}", "ready", ready=True, repository=flags.text("repo"))
    selector = "".join(flags.operands[:1])
    if valued is _MERGE:
        return [call.about(selector)]
    body = flags.value("description") or None
    call = call._replace(title=flags.text("title"), base=flags.text("target-branch"))
    call = call._replace(body=unknown("the editor that `-d -` opens") if body == "-" else body)
    if file := flags.value("description-file"):
        call = call.from_file(file, state, surroundings)
    if call.body is None and flags.on("fill"):
        call = call._replace(fill="verbose" if flags.on("fill-commit-body") else "fill")
    if verb == "update":
        call = call._replace(action="edit", ready=flags.on("ready")).about(selector)
        return [call] if call.matters else []
    if not call.writes_description:
        call = call._replace(body=unknown("what `--template` brings") if flags.on("template") else flags.hidden() or "")
    ready = not flags.on("draft", "wip") and not is_draft_title(call.title)
    as_pushed = not flags.on("push", "fill")
    return [call._replace(action="create", head=flags.text("source-branch"), ready=ready, as_pushed=as_pushed)]
