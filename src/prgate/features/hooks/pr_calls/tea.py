"""`tea pr create`, `edit` and `merge`, for Gitea and Forgejo."""

from collections.abc import Sequence

from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.pr_calls.flags import read_flags, spelled

_VERBS = {"c": "create", "e": "edit", "m": "merge"}
_VALUED = spelled(
    "r/repo R/remote l/login o/output t/title d/description b/base head topic a/assignees L/labels m/milestone "
    "v/referenced-version D/deadline s/style message"
)


def is_work_in_progress(title: str) -> bool:
    return title.lower().startswith(("wip:", "[wip]"))


def read_tea(verb: str, arguments: Sequence[str]) -> list[PrCall]:
    verb = _VERBS.get(verb, verb)
    flags = read_flags(arguments, _VALUED, spelled("h/help"), joins_letters=False)
    if verb not in _VERBS.values() or flags.on("help"):
        return []
    # `--repo` also takes the path of a clone.
    named = flags.text("repo")
    call = PrCall(f"tea pr {verb}", "ready", ready=True, repository="" if named.startswith(".") else named)
    pull = "".join(flags.operands[:1])
    if verb == "merge":
        return [call._replace(pull=pull)]
    call = call._replace(body=flags.value("description"), title=flags.text("title"))
    if verb == "edit":
        return [call._replace(action="edit", ready=False, pull=pull)] if call.writes_description or call.title else []
    return [
        call._replace(
            action="create",
            body=flags.hidden() or "" if call.body is None else call.body,
            ready=not is_work_in_progress(call.title),
            base=flags.text("base"),
            head=flags.text("head"),
            as_pushed=not flags.on("agit"),
        )
    ]
