"""Git's pre-push hook."""
