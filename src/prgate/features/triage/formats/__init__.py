"""Triage as text, JSON, Markdown, CSV and HTML. Each format's module has `render_one` and `render_queue`."""
