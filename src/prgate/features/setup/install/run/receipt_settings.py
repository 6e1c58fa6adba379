"""Makes the agent the judge and the auditor when the first agent is installed, and undoes that with the last."""

from prgate.core.errors import PrgateError
from prgate.core.policy import POLICY_FILE
from prgate.core.regex import Regex
from prgate.core.toml import read_toml
from prgate.features.setup.install.run.plan import Plan
from prgate.system.files import WorkingTree
from prgate.workspace import Workspace, policy_layer
from prgate.workspace.change import find_base

_KEYS = ("judge", "audit")
_VALUE = ' = "agent"  # set by `prgate install`'
_PYPROJECT = "pyproject.toml"
_TABLE = Regex(r"(?m)^[ \t]*\[[ \t]*tool[ \t]*\.[ \t]*prgate[ \t]*\].*\n")
_SET_LINE = Regex(rf"(?m)^(?:{'|'.join(_KEYS)}){_VALUE}(\r\n|\r|\n|\Z)")


def install(plan: Plan, workspace: Workspace) -> None:
    tree = WorkingTree(workspace.root)
    layer = policy_layer(tree, tree.entries([""]))
    keys = [key for key in _KEYS if not (layer and key in layer.data)]
    if layer and "extends" in layer.data:
        shared = workspace.working_rules().policy
        keys = [key for key in keys if not getattr(shared, key)]
    if not keys:
        return
    settings = " and ".join(f'{key} = "agent"' for key in keys)
    file = layer.name if layer else POLICY_FILE
    text = plan.saved(file).text
    table = _TABLE.search(text) if file == _PYPROJECT else None
    if file == _PYPROJECT and not table:
        plan.left_to_do.append(f"to have the agent answer for each description, set {settings} for prgate in {file}")
        return
    at = table.end() if table else 0
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text[:at] + "".join(f"{key}{_VALUE}{newline}" for key in keys) + text[at:]
    read_toml(text, file)
    plan.edit(file, text)
    plan.notes.append(
        f"{file} now has {settings}, so an agent needs a receipt for each description. "
        f"That takes effect {_when(workspace)}"
    )
    if "audit" in keys:
        plan.left_to_do.append("if a CI job pins an older prgate, upgrade it first: it would refuse the key 'audit'")


def uninstall(plan: Plan) -> None:
    for file in (POLICY_FILE, _PYPROJECT):
        text = plan.saved(file).text
        if _SET_LINE.search(text):
            plan.edit(file, _SET_LINE.sub("", text) or None)


def holds_nothing_else(policy: str) -> bool:
    """Whether a policy file has only the lines that `install` set."""
    return bool(policy) and not _SET_LINE.sub("", policy)


def _when(workspace: Workspace) -> str:
    repository = workspace.repository
    base = find_base(repository) if repository else None
    if not repository or not base:
        return "now"
    tree = repository.tree(base[1])
    try:
        has_policy = policy_layer(tree, tree.entries([""])) is not None
    except PrgateError:
        has_policy = True
    if has_policy:
        return f"once it is merged into {base[0]}, since the hook reads the policy there"
    return f"now, since {base[0]} has no policy yet"
