"""The passes of the blind review, so that a later one can be given the earlier findings."""

SCHEMA = """
CREATE TABLE blind_review_passes (
    id INTEGER PRIMARY KEY,
    branch TEXT NOT NULL,
    edit TEXT NOT NULL,
    failed INTEGER NOT NULL,
    defects TEXT NOT NULL
);
"""
