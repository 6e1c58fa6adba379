"""What a change does that policy will not follow by itself."""

from collections.abc import Iterator

from prgate.core.diff import Diff
from prgate.core.policy import POLICY_FILE, Policy, not_read


def notes_on_policy(diff: Diff, policy: Policy) -> Iterator[str]:
    for file in diff.files:
        if file.path.endswith(f"/{POLICY_FILE}") and file.status != "deleted" and file.path != policy.extends:
            yield not_read(file.path)
    if policy.require or policy.compiled_from:
        yield from _on_the_guide(diff, policy)


def _on_the_guide(diff: Diff, policy: Policy) -> Iterator[str]:
    from prgate.requirements.sources import RECOMPILE, source_pages

    changed = {path for file in diff.files for path in (file.path, file.old_path)}
    # `prgate guide --write` puts each page's new hash on a line of its own.
    rehashed = {line.partition(" = ")[0] for file in diff.files if file.path.endswith(".toml") for line in file.added()}
    for path in source_pages(policy):
        if path in changed and f'"{path}"' not in rehashed:
            yield f"this changes {path}, which the policy's requirements were compiled from; {RECOMPILE}"
