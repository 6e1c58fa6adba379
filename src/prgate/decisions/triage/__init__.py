"""Triage: the checklist's answers, and the verdict that follows from them."""
