"""The file's format, as the steps that lead to it. A released step is never edited: a change is a new step."""

_VERSION_1 = """
CREATE TABLE receipts (
    text_id TEXT NOT NULL,
    diff_id TEXT NOT NULL,
    policy_id TEXT NOT NULL,
    file_id TEXT NOT NULL,
    written_at REAL NOT NULL,
    judge TEXT NOT NULL,
    PRIMARY KEY (text_id, diff_id, policy_id, file_id)
);

CREATE TABLE review_ledger (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    kind TEXT NOT NULL,
    branch TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    diff_id TEXT NOT NULL,
    critic TEXT,
    number INTEGER,
    blocks INTEGER NOT NULL DEFAULT 0,
    data TEXT NOT NULL
);
CREATE INDEX review_ledger_by_diff ON review_ledger (diff_id, kind);
CREATE INDEX review_ledger_by_commit ON review_ledger (commit_id, kind, blocks);
CREATE INDEX review_ledger_by_branch ON review_ledger (branch, kind, blocks);
CREATE INDEX review_ledger_by_finding ON review_ledger (critic, number);
CREATE TRIGGER review_ledger_no_update BEFORE UPDATE ON review_ledger
BEGIN SELECT RAISE(ABORT, 'the review ledger is append-only'); END;
CREATE TRIGGER review_ledger_no_delete BEFORE DELETE ON review_ledger
BEGIN SELECT RAISE(ABORT, 'the review ledger is append-only'); END;
CREATE TABLE review_markers (
    branch TEXT PRIMARY KEY,
    commit_id TEXT NOT NULL,
    base TEXT NOT NULL,
    lane TEXT NOT NULL
);

CREATE TABLE blind_review_passes (
    id INTEGER PRIMARY KEY,
    branch TEXT NOT NULL,
    edit TEXT NOT NULL,
    failed INTEGER NOT NULL,
    defects TEXT NOT NULL
);
"""
_VERSION_2 = """
CREATE TABLE receipt_branches (branch TEXT PRIMARY KEY);
"""
_VERSION_3 = """
CREATE TABLE proofs (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT (datetime('now')),
    tree TEXT NOT NULL,
    merge_base TEXT NOT NULL,
    command TEXT NOT NULL,
    whole INTEGER NOT NULL,
    head TEXT NOT NULL,
    base TEXT NOT NULL,
    tests TEXT NOT NULL,
    left_out TEXT NOT NULL
);
CREATE INDEX proofs_by_tree ON proofs (tree, merge_base);
"""

# Step N is the SQL that takes a file from version N - 1 to N. `database.VERSION` is their number.
STEPS = (_VERSION_1, _VERSION_2, _VERSION_3)
