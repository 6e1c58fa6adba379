"""The commands that set prgate up, explain it and measure it."""
