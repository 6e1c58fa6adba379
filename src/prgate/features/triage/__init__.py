"""`prgate triage`: sorts pull requests by the contributing guide."""
