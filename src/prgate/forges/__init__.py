"""GitHub, GitLab and Gitea behind one read-only interface. Only `client` and the adapters import httpx."""
