"""The table of agents. Every other list of them, or of their files, is derived from it."""

from prgate.agents.supported import claude, codex, copilot, cursor, gemini

AGENTS = {agent.name: agent for agent in (claude.AGENT, codex.AGENT, cursor.AGENT, gemini.AGENT, copilot.AGENT)}
