"""Lints and blind-reviews agent instruction files: by hand, in a batch, and inside every check."""
