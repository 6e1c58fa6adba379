"""Looks at a repository and writes a policy that fits it. Nothing that is there is overwritten."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from prgate.agents.catalog import AGENTS
from prgate.changes.kinds import kinds_of
from prgate.core.errors import PrgateError
from prgate.core.policy import POLICY_FILE, Deliverable
from prgate.core.text import decode
from prgate.core.toml import read_toml
from prgate.features.check.rules.checklist.presets import template_section
from prgate.features.prove.run.choice import proposed_command
from prgate.features.setup.init.starter_policy import Survey, starter_policy
from prgate.features.setup.install.run.plan import Plan
from prgate.features.setup.install.run.receipt_settings import holds_nothing_else
from prgate.features.triage.run.guide import guide_in
from prgate.forges.catalog import CI_JOBS, PLATFORMS
from prgate.system.files import WorkingTree
from prgate.workspace import Workspace, policy_layer
from prgate.workspace.templates import template_paths

# What each is known by: the start of a path at the root or in .github.
_AGENTS = {agent.name: agent.known_by for agent in AGENTS.values()}
_CI = {kind: job.known_by for kind, job in CI_JOBS.items()}
_BOTS = {
    "dependabot[bot]": (".github/dependabot.y",),
    "renovate[bot]": ("renovate.json", ".renovaterc", ".github/renovate."),
}
_RELEASE_BRANCHES = {"release-please--*": ("release-please-config.json",), "changeset-release/*": (".changeset/",)}


class Start(NamedTuple):
    survey: Survey
    policy: str
    changes: Sequence[str] = ()


def start(workspace: Workspace, deliverables: Sequence[Deliverable], *, write: bool) -> Start:
    tree = WorkingTree(workspace.root)
    found = survey(tree)._replace(test_command=proposed_command(workspace.repository) if workspace.repository else ())
    policy = starter_policy(found, deliverables)
    if not write:
        return Start(found, policy)
    existing = policy_layer(tree, tree.entries([""]))
    plan = Plan(workspace.root)
    if holds_nothing_else(installed := plan.saved(POLICY_FILE).text):
        policy = f"{installed}\n{policy}"
    elif existing or os.path.lexists(os.path.join(workspace.root, POLICY_FILE)):
        raise PrgateError(
            f"{existing.name if existing else POLICY_FILE} already holds a policy, which is left as it is",
            "add --dry-run to see what init would write, and copy what you want",
        )
    plan.write(POLICY_FILE, policy.encode())
    for path in (found.templates or [_new_template(found)]) if deliverables else ():
        _add_section(plan, path, deliverables)
    return Start(found, policy, plan.apply())


def survey(tree: WorkingTree) -> Survey:
    root = tree.entries([""])
    entries = [*root, *tree.entries([".github", "docs"])]

    def present(signs: Mapping[str, tuple[str, ...]]) -> list[str]:
        return [name for name, starts in signs.items() if any(entry.startswith(starts) for entry in entries)]

    usual = [entry + "**" * entry.endswith("/") for entry in entries if _is_changelog(entry)]
    unusual = [f"{folder}/**" for folder in _fragment_folders(tree) if not _is_changelog(f"{folder}/")]
    return Survey(
        templates=template_paths(tree, root),
        guide=guide_in(tree),
        changelog=usual + unusual,
        changelog_globs=unusual,
        bots=present(_BOTS),
        release_branches=present(_RELEASE_BRANCHES),
        agents=present(_AGENTS),
        ci=present(_CI),
    )


def _is_changelog(entry: str) -> bool:
    return "changelog" in kinds_of(f"{entry}1.md" if entry.endswith("/") else entry)


def _fragment_folders(tree: WorkingTree) -> Iterator[str]:
    """Where towncrier and scriv are told to keep changelog fragments. A file that cannot be read tells nothing."""
    for path in ("pyproject.toml", "towncrier.toml"):
        with suppress(PrgateError, AttributeError):
            tools = read_toml(decode(tree.read(path) or b"", path), path).get("tool", {})
            folders = (tools.get("towncrier", {}).get("directory"), tools.get("scriv", {}).get("fragment_directory"))
            yield from (folder.removeprefix("./").strip("/") for folder in folders if folder)


def _new_template(found: Survey) -> str:
    """In the place of the one forge whose CI is set up here, else in GitHub's."""
    platform = next((one for one in PLATFORMS.values() if found.ci == [one.kind]), PLATFORMS["github"])
    return platform.new_template


def _add_section(plan: Plan, path: str, deliverables: Sequence[Deliverable]) -> None:
    text = plan.saved(path).text or "<!-- Say what changes, and why. -->\n"
    if missing := [item for item in deliverables if item.label.lower() not in text.lower()]:
        addition = "\n" * (1 + (not text.endswith("\n"))) + template_section(missing)
        plan.edit(path, text + addition.replace("\n", "\r\n" if "\r\n" in text else "\n"))
