"""`extends`: the files that a policy stands on, from its own tree or from another repository of the same owner."""

import glob
import os
import posixpath
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from prgate.core.errors import NotCachedError, PrgateError
from prgate.core.forge import ForgeError, Project, is_commit_id
from prgate.core.policy import Policy
from prgate.core.regex import Regex
from prgate.core.text import decode
from prgate.core.toml import read_toml
from prgate.rules.policy import Layer, build_policy, check_version, not_a_policy, prgate_table
from prgate.system.files import TEXT_LIMIT, Tree, is_inside, read_bytes, read_inside, write_bytes

_REMOTE = Regex(r"(?P<repository>[\w.-]+(?:/[\w.-]+)+):(?P<path>.+)@(?P<commit>[^@]+)")
_FORM = "use a path from the repository's root, or owner/repo:path@commit with the full id of a commit"
_MOST_FILES = 10


class Shared(NamedTuple):
    """A file that `extends` names. `repository` and `commit` are "" for one in the policy's own tree."""

    path: str
    repository: str = ""
    commit: str = ""


class Reach(NamedTuple):
    """How another repository is reached. `projects` are those that this one may be, and `tree_at` asks the forge.

    Where `tree_at` is None only the cache is read, and `fill` is the command that fills it.
    """

    projects: Callable[[], list[Project]]
    tree_at: Callable[[Project, str], Tree] | None
    fill: str


def extended_policy(policies: Sequence[tuple[Layer, Tree]], reach: Reach) -> Policy:
    """Each policy over those that it extends, and a later one over an earlier. Review protects the local files."""
    layers, local = list[Layer](), list[str]()
    for own, tree in policies:
        check_version(own)
        shared = shared_layers(own, tree, reach)
        layers += [*(layer for _, layer in shared), own]
        local += [glob.escape(file.path) for file, _ in shared if not file.repository]
    policy = build_policy(*layers)
    review = policy.review and policy.review._replace(protected=(*policy.review.protected, *local))
    return policy._replace(review=review)


def shared_layers(own: Layer, tree: Tree, reach: Reach) -> list[tuple[Shared, Layer]]:
    """What a policy extends, and what that extends in turn: the furthest first."""
    found: dict[Shared, Layer] = {}
    layer, within = own, Shared("")
    while reference := layer.data.get("extends"):
        shared = _named(reference, within, layer.name)
        # What a shared file names is a part of it, and so is in no error.
        name = f"the policy that {layer.name} extends" if layer.is_shared else f"the shared policy {reference}"
        if shared in found or len(found) == _MOST_FILES:
            cause = "in a cycle" if shared in found else f"in a chain of more than {_MOST_FILES}"
            raise PrgateError(f"{own.name}: policies extend each other {cause}", "remove one `extends`")
        data = _from_forge(shared, name, reach) if shared.repository else read_inside(tree, shared.path)
        if data is None:
            raise PrgateError(f"{name} does not exist", f"mend `extends` in {layer.name}, or commit that file")
        TEXT_LIMIT.enforce(len(data), name)
        layer = found[shared] = Layer(name, _keys(data, shared, name), is_shared=True)
        within = shared
    return list(reversed(found.items()))


def _named(reference: object, within: Shared, name: str) -> Shared:
    """A plain path is in the same tree as the file that names it."""
    remote = _REMOTE.fullmatch(reference) if isinstance(reference, str) else None
    if not isinstance(reference, str) or (":" in reference and not remote):
        raise PrgateError(f"{name}: 'extends' is wrong", _FORM)
    if remote and not is_commit_id(remote["commit"]):
        raise PrgateError(
            f"{name}: 'extends' must end in the full id of a commit, since a branch or tag can move", _FORM
        )
    shared = (
        Shared(remote["path"], remote["repository"], remote["commit"]) if remote else within._replace(path=reference)
    )
    path = posixpath.normpath(shared.path)
    if not is_inside(path) or {".", ".."} & set(shared.repository.split("/")):
        raise PrgateError(f"{name}: 'extends' leads out of the repository", _FORM)
    return shared._replace(path=path)


def _keys(data: bytes, shared: Shared, name: str) -> dict[str, Any]:
    try:
        whole = read_toml(decode(data, name), name)
        keys = prgate_table(whole, name) if shared.path.endswith("pyproject.toml") else whole
    except PrgateError:
        keys = None
    if keys is None:
        raise not_a_policy(name)
    if shared.repository:
        # Its guide is in that repository, so this one cannot tell whether it has changed.
        keys.pop("compiled-from", None)
        for record in keys["require"] if isinstance(keys.get("require"), list) else ():
            with suppress(TypeError, KeyError):
                record["source"]["path"] = f"{shared.repository}:" + record["source"]["path"]
    return keys


def _from_forge(shared: Shared, name: str, reach: Reach) -> bytes | None:
    projects = reach.projects()
    owner = shared.repository.partition("/")[0].lower()
    own = next((project for project in projects if project.owner.lower() == owner), None)
    if not projects:
        raise PrgateError(
            f"{name} is on this repository's forge, and no remote here is on a known one", "see `prgate doctor`"
        )
    if not own:
        raise PrgateError(
            f"{name} has another owner than this repository, {projects[0].path}",
            "keep shared policy under the same owner; in a fork, add the original as the remote `upstream`",
        )
    project = Project(own.host, shared.repository)
    cached = _cache_path(project, shared)
    if os.path.isfile(cached):
        return read_bytes(cached, TEXT_LIMIT)
    if not reach.tree_at:
        raise NotCachedError(f"{name} is not in this machine's cache", f"run `{reach.fill}`")
    try:
        data = reach.tree_at(project, shared.commit).read(shared.path)
    except ForgeError as fault:
        raise PrgateError(f"{name} cannot be fetched: {fault.cause}", fault.remedy) from None
    if data is None:
        raise PrgateError(
            f"{name} was not found on {project.host.name}",
            "check the path and the commit, and that the token may read that repository",
        )
    with suppress(PrgateError, OSError):  # a run with no cache folder still has its policy; `prgate fetch` says so
        os.makedirs(os.path.dirname(cached), mode=0o700, exist_ok=True)
        write_bytes(cached, data)
    return data


def _cache_path(project: Project, shared: Shared) -> str:
    from platformdirs import user_cache_dir

    name = sha256(f"{project.host.name}/{project.path.lower()}:{shared.path}@{shared.commit}".encode()).hexdigest()
    return os.path.join(user_cache_dir("prgate", appauthor=False), "policies", f"{name[:32]}.toml")
