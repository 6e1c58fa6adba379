"""Recognises the calls that write a description, or that put a pull request before its reviewers."""

from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.pr_calls.flags import subcommand
from prgate.features.hooks.shell.programs import FORGE_PROGRAMS, program_name
from prgate.features.hooks.shell.state import Invocation, Surroundings
from prgate.features.hooks.shell.unknown import is_all_unknown


def calls_in(invocation: Invocation, surroundings: Surroundings) -> list[PrCall]:
    """The PR calls that one program run makes: usually none or one, but a GraphQL document can hold several."""
    words, state = invocation
    program = program_name(words[0])
    path, arguments = subcommand(words[1:])
    if is_all_unknown(program):  # as in `"$GH" pr create`
        program = "glab" if path[:1] == ["mr"] else "gh" if path[:1] == ["pr"] else ""
    calls: list[PrCall] = []
    if (program, *path[:1]) == ("gh", "pr") and len(path) == 2:
        from prgate.features.hooks.pr_calls.gh import read_gh

        calls = read_gh(path[1], arguments, state, surroundings)
    elif (program, *path[:1]) == ("glab", "mr") and len(path) == 2:
        from prgate.features.hooks.pr_calls.glab import read_glab

        calls = read_glab(path[1], arguments, state, surroundings)
    elif program == "tea" and len(path) == 2 and path[0] in ("pr", "pull", "pulls"):
        from prgate.features.hooks.pr_calls.tea import read_tea

        calls = read_tea(path[1], arguments)
    elif program in FORGE_PROGRAMS and path[:1] == ["api"]:
        from prgate.features.hooks.pr_calls.api import read_api

        calls = read_api(program, words[words.index("api") + 1 :], state, surroundings)
    elif (program, *path) == ("prgate", "review", "bypass") and not {"-h", "--help"} & {*arguments}:
        calls = [PrCall("prgate review bypass", "bypass")]
    selected = "".join(state.values("GH_REPO")) if program == "gh" and "GH_REPO" in state.exported else ""
    return [
        call._replace(
            folder=state.folder,
            moved_by=state.moved_by,
            repository=call.repository or selected,
            as_pushed=call.as_pushed and not state.has_pushed,
        )
        for call in calls
    ]
