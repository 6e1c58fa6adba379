"""Text that an agent never reads."""

import posixpath
from collections.abc import Iterator

from prgate.changes.instruction_files import CODEX_FILES
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.features.guidelines.checkout import Checkout, folders_above
from prgate.features.guidelines.library import InstructionFile

_MAX_BYTES = Option("max-bytes", 32 * 1024, About("What Codex reads: its `project_doc_max_bytes`.", minimum=1))


@rule("gdl.size-budget", standard=WARN, strict=WARN, options=[_MAX_BYTES])
def size_budget(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """Instructions that an agent never gets to, because too much comes before them.

    Codex joins the AGENTS.md files from the root down to its working folder, and drops all after 32 KiB without a
    word. The finding is on the line where it stops. With a base, it is reported when the change makes the chain longer.

    Bad:
        Run the tests before each commit. Keep each commit to one topic.
    Good:
        Run the tests before each commit.
    Policy:
        [rules."gdl.size-budget"]
        max-bytes = 40
    """
    library, budget = file.library, options.values["max-bytes"]
    chain = _chain(file.path, library.checkout) if posixpath.basename(file.path) in CODEX_FILES else {}
    total = sum(map(len, chain.values()))
    if file.path not in chain or total <= budget:
        return
    if file.revision is not None and not (library.before and _has_grown(file, total, library.before.checkout)):
        return
    room = max(0, budget - total + len(chain[file.path]))
    line = min(len((chain[file.path][:room] + b".").splitlines()), len(file.document.line_starts) - 1)
    above = "".join(f" with {path}" for path in chain if path != file.path)
    yield Hit(
        file.document.line_span(line),
        f"Codex stops reading here: this file{above} is {total:,} bytes, and it takes {budget:,}",
        f"Cut {total - budget:,} bytes, or move what only some tasks need into a skill or another folder's AGENTS.md.",
    )


def _has_grown(file: InstructionFile, total: int, before: Checkout) -> bool:
    return total > sum(map(len, _chain(file.path, before).values()))


def _chain(path: str, checkout: Checkout) -> dict[str, bytes]:
    """The file that Codex takes from each folder on the way down to this one."""
    chain = {}
    for folder in reversed(list(folders_above(path))):
        for place in (posixpath.join(folder, name) for name in CODEX_FILES):
            if text := checkout.text(place):
                chain[place] = text.encode(errors="replace")
                break
    return chain
