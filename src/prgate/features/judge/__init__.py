"""The voice judge, the audit, and the receipts that record a pass."""
