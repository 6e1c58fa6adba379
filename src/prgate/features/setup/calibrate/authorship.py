"""Whether a pull request shows that a coding agent made it. This is for comparing, and never for a verdict."""

from prgate.descriptions.reader import has_disclosure, read_description

_AGENTS = ("copilot", "claude", "codex", "cursor", "devin", "jules", "openhands")


def shows_an_agent(body: str, author: str = "", branch: str = "") -> bool:
    """Whether a PR's branch prefix, author or disclosure shows an agent. One that leaves no sign is missed."""
    login = author.lower()
    by_account = login == "copilot" or (login.endswith("[bot]") and any(agent in login for agent in _AGENTS))
    by_branch = "/" in branch and branch.partition("/")[0] in _AGENTS
    return by_account or by_branch or has_disclosure(read_description(body)[0])
