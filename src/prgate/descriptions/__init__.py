"""Reads a pull request's title and description, and tells the author's words from the rest."""
