"""Ready-made sets of deliverables, for `prgate init --deliverables NAME`."""

from collections.abc import Sequence

from prgate.core.policy import Deliverable

PRESETS = {
    "deep-dive": (
        Deliverable("Research digest", ("docs/research/[0-9][0-9][0-9][0-9]-*.md",), "no digest needed"),
        Deliverable("Decision matrix", (), "no alternatives"),
        Deliverable("AGENTS.md invariant note", (), "no rebase-sensitive invariants", needs_reason=False),
        Deliverable("Reproducer / smoke-test command", (), "no smoke-test needed"),
        Deliverable("CHANGELOG fragment", ("CHANGELOG.md", "changelog.d/*/*.md"), "no changelog needed"),
        Deliverable("Rebase note", ("docs/rebase-notes.md",), "no rebase impact"),
    ),
}


def opt_out_line(item: Deliverable) -> str:
    """What an author writes to waive the item."""
    return f"{item.opt_out}: <reason>" if item.needs_reason else item.opt_out


def template_section(items: Sequence[Deliverable]) -> str:
    """Markdown for a PR template. The help stands in comments, so that it can never pass for an answer."""
    lines = ["## Deliverables", "", "<!-- Tick each box, or write its opt-out in your own line. -->", ""]
    for item in items:
        lines.append(f"- [ ] {item.label}" + (f" <!-- or: {opt_out_line(item)} -->" if item.opt_out else ""))
    return "\n".join(lines) + "\n"
