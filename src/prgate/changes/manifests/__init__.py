"""Reads the dependencies that a manifest declares, from the whole file or from one side of a hunk."""
