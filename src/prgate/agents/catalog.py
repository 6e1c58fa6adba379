"""The table of agents. Every other list of them, or of their files, is derived from it."""

from prgate.agents.agent import Agent
from prgate.agents.supported import claude, codex, copilot, cursor, gemini, opencode

AGENTS: dict[str, Agent] = {one.AGENT.name: one.AGENT for one in (claude, codex, cursor, gemini, copilot, opencode)}
