"""The critic panel, the ledger and the pending marker."""
