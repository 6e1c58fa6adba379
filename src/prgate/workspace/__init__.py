"""Where a command runs: the repository, its policy and templates, and the user's own settings."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from prgate.core.errors import PrgateError
from prgate.core.policy import POLICY_FILE, Policy
from prgate.core.record import Record
from prgate.core.text import decode, decode_mixed
from prgate.git import Repository, find_repository
from prgate.system.files import Tree, WorkingTree, read_text, user_config_path
from prgate.workspace.templates import read_templates

if TYPE_CHECKING:
    from prgate.core.user_settings import UserSettings
    from prgate.forges.interface import Forge
    from prgate.rules.policy import Layer

POLICY_FILES = (POLICY_FILE, "pyproject.toml")


class HouseRules(Record):
    """What a repository asks of a pull request. `policy_file` is "" when it has no policy."""

    policy: Policy
    templates: tuple[str, ...] = ()
    policy_file: str = ""


class Workspace:
    """The folder that a command works in.

    `folder` is `--repo` or the current one, and `config_path` is `--config`, whose keys beat all others.
    While `is_offline`, as in a hook, a policy that is shared from another repository comes from the cache alone.
    """

    def __init__(self, folder: str | None = None, config_path: str | None = None) -> None:
        if folder is not None and not os.path.isdir(folder):
            raise PrgateError(f"{folder} is not a folder", "give --repo the path of a checkout")
        self.folder = os.path.abspath(folder or ".")
        self.config_path = config_path
        self.is_offline = False

    @cached_property
    def repository(self) -> Repository | None:
        return find_repository(self.folder)

    def leave_refused_checkout(self) -> str:
        """Goes on as if outside a repository when git will not read this one. Gives git's reason, or ""."""
        try:
            _ = self.repository and self.repository.common_dir
        except PrgateError as fault:
            self.repository = None
            return fault.cause
        return ""

    def need_repository(self, purpose: str) -> Repository:
        if not self.repository:
            raise PrgateError(f"{purpose} needs a git repository", "run it inside one, or pass --repo DIR")
        return self.repository

    @property
    def root(self) -> str:
        return self.repository.root if self.repository else self.folder

    def working_rules(self) -> HouseRules:
        """The working tree's policy and templates, which commands that are run by hand use."""
        return self.rules_in(WorkingTree(self.root))

    def enforced_rules(self, base_commit: str | None) -> HouseRules:
        """The rules that the hooks, the judge, receipts and review enforce.

        They are the base's, so that a branch cannot loosen them. When the base has no policy, the working tree's is
        taken.
        """
        if not base_commit or not self.repository:
            return self.working_rules()
        base = self.rules_in(self.repository.tree(base_commit), "the base")
        if base.policy_file:
            return base
        working = self.working_rules()
        return working if working.policy_file else base

    def policy_texts(self, base_commit: str | None) -> list[str]:
        """Every file that `enforced_rules` may take policy from, as written: for when one of them is broken."""
        trees: list[Tree] = [WorkingTree(self.root)]
        if base_commit and self.repository:
            trees.append(self.repository.tree(base_commit))
        texts = [read_text(self.config_path)] if self.config_path else []
        for tree in trees:
            own, shared = (decode_mixed(tree.read(path) or b"") for path in POLICY_FILES)
            texts += [own, shared.partition("tool.prgate")[2]]
        return texts

    def rules_in(self, tree: Tree, place: str = "", forge: "Forge | None" = None) -> HouseRules:
        """The policy and templates of one tree alone. `place` names it in errors, and `forge` is its project's."""
        root = tree.entries([""])
        layer = policy_layer(tree, root, place)
        return HouseRules(self.policy_in(tree, layer, forge), read_templates(tree, root), layer.name if layer else "")

    def policy_in(self, tree: Tree, own: "Layer | None", forge: "Forge | None" = None) -> Policy:
        """A tree's own policy, over those that it extends and under `--config`. With neither, the defaults."""
        if not (own or self.config_path):
            return Policy()
        from prgate.rules.policy import build_policy

        layers = [*([own] if own else []), *self._config_layers]
        if not any("extends" in layer.data for layer in layers):
            return build_policy(*layers)
        from prgate.workspace.forge import policy_reach
        from prgate.workspace.shared_policy import extended_policy

        # A path in `--config` is read from where that file is, as a path in a tree's policy is from that tree.
        folder = os.path.dirname(os.path.abspath(self.config_path or "."))
        beside = WorkingTree(found.root if (found := find_repository(folder)) else folder)
        trees = [(layer, tree if layer is own else beside) for layer in layers]
        return extended_policy(trees, policy_reach(self, tree, forge))

    def policy(self, *, over: Sequence["Layer"] = ()) -> Policy:
        """The policy in `--config`, under other layers, for a check that uses no repository."""
        if not (over or self.config_path):
            return Policy()
        from prgate.rules.policy import build_policy

        for layer in (*self._config_layers, *over):
            if "extends" in layer.data:
                raise PrgateError(
                    f"{layer.name}: 'extends' needs a repository, and this check uses none",
                    "put the shared keys in the policy itself",
                )
        return build_policy(*self._config_layers, *over)

    @cached_property
    def _config_layers(self) -> "list[Layer]":
        from prgate.rules.policy import USER_KEYS, Layer

        keys = {key: value for key, value in self._config.items() if key not in USER_KEYS}
        return [Layer(self.config_path, keys)] if self.config_path else []

    @cached_property
    def user_settings(self) -> "UserSettings":
        from prgate.core.toml import read_table, read_toml
        from prgate.core.user_settings import UserSettings
        from prgate.rules.policy import USER_KEYS

        path = user_config_path()
        own = read_table(read_toml(read_text(path), path) if os.path.exists(path) else {}, UserSettings, path)
        keys = {key: value for key, value in self._config.items() if key in USER_KEYS}
        given = read_table(keys, UserSettings, self.config_path or "")
        return own._replace(
            models={**own.models, **given.models},
            forges={**own.forges, **given.forges},
            state_dir=given.state_dir or own.state_dir,
        )

    @cached_property
    def _config(self) -> dict[str, Any]:
        if not self.config_path:
            return {}
        from prgate.core.toml import read_toml
        from prgate.rules.policy import prgate_table

        data = read_toml(read_text(self.config_path), self.config_path)
        return prgate_table(data, self.config_path) or {} if self.config_path.endswith("pyproject.toml") else data


def policy_layer(tree: Tree, root: Sequence[str], place: str = "") -> "Layer | None":
    """`prgate.toml`, else `[tool.prgate]` in `pyproject.toml`. `root` is the listing of the tree's root."""
    for path in POLICY_FILES:
        if path not in root:
            continue
        name = f"{path} on {place}" if place else path
        data = tree.read(path)
        if data is None:
            raise PrgateError(f"{name} is listed but cannot be read", "mend the link, or fetch the commit in full")
        if path != POLICY_FILE and "prgate" not in decode(data, name):
            continue
        from prgate.core.toml import read_toml
        from prgate.rules.policy import Layer, prgate_table

        table = read_toml(decode(data, name), name)
        keys = table if path == POLICY_FILE else prgate_table(table, name)
        return None if keys is None else Layer(name, keys)
    return None
