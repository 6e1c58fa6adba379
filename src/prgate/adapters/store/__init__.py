"""Receipts, markers and the ledger, in one SQLite file."""
