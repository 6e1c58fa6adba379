"""The judge, the audit and receipts at work."""
