"""GitHub, GitLab and Gitea behind one read-only interface. Only `connect` and what it loads import httpx."""
