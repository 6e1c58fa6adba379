"""The file's format, as the steps that lead to it. A released step is never edited: a change is a new step."""

from prgate.adapters.store import blind_review, ledger, receipts

# Step N is the SQL that takes a file from version N - 1 to N. `database.VERSION` is their number.
STEPS = (receipts.SCHEMA + ledger.SCHEMA + blind_review.SCHEMA,)
