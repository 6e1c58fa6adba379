"""Pure readers of text, Markdown, diffs, settings and shell commands."""
