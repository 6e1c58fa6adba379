"""Coding agents: what each sends to its hook, how it is told no, and where its settings live."""
