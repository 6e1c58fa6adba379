"""The coding agents' hook and git's pre-push hook."""
