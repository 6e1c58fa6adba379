"""The voice judge, and the receipts that record a pass."""
