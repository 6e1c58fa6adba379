"""The SQLite file that holds receipts, markers and the ledger."""
