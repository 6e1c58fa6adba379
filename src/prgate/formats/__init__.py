"""A report as text, JSON, Markdown, SARIF or a CI system's annotations: one module for each format."""
