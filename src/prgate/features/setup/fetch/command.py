"""`prgate fetch`."""

from argparse import ArgumentParser, Namespace

from prgate.core.errors import NotCachedError, PrgateError
from prgate.formats.plain import printable
from prgate.system.files import Tree, WorkingTree
from prgate.workspace import Workspace
from prgate.workspace.change import find_base


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--base", metavar="REF", help="the base whose policy hooks apply (default: the default branch)")
    parser.epilog = "It fetches what `extends` names in the base's policy and in the working tree's."


def run(args: Namespace, workspace: Workspace) -> int:
    repository = workspace.need_repository("fetching a shared policy")
    base = find_base(repository, args.base)
    trees: dict[str, Tree] = {base[0]: repository.tree(base[1])} if base else {}
    for place, tree in (trees | {"the working tree": WorkingTree(workspace.root)}).items():
        workspace.is_offline = False
        extends = workspace.rules_in(tree, place).policy.extends
        workspace.is_offline = True
        try:
            workspace.rules_in(tree, place)
        except NotCachedError:
            raise PrgateError(
                "the shared policy was fetched, but your cache folder cannot be written",
                "mend its permissions, or set XDG_CACHE_HOME for prgate and its hooks alike",
            ) from None
        print(printable(f"{place}: {f'{extends} is ready for the hooks' if extends else 'no shared policy'}"))
    return 0
