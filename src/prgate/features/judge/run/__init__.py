"""The judge and receipts at work."""
