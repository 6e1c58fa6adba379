-- A state file of format 1, as prgate wrote it. Never edit it: every later release must open it whole.
PRAGMA application_id = 1886545780;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE blind_review_passes (
    id INTEGER PRIMARY KEY,
    branch TEXT NOT NULL,
    edit TEXT NOT NULL,
    failed INTEGER NOT NULL,
    defects TEXT NOT NULL
);
CREATE TABLE receipts (
    text_id TEXT NOT NULL,
    diff_id TEXT NOT NULL,
    policy_id TEXT NOT NULL,
    file_id TEXT NOT NULL,
    written_at REAL NOT NULL,
    judge TEXT NOT NULL,
    PRIMARY KEY (text_id, diff_id, policy_id, file_id)
);
INSERT INTO "receipts" VALUES('421ac7e8c57eeac615c418875c171297390a99c7aa81c48ae22deb849b758328','aac2ffa646883b50fcf6994c23cb608566d02c672929468d6cde71735364f0a2','3e2cc12cf51aaa7711744dd45c18161b44ed87227d08ac3ea6b2be79977ced93','',1.79818672657433581353e+09,'');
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
INSERT INTO "review_ledger" VALUES(1,'2026-12-25T08:18:46Z','pushed','feature','d32bd22044148f86d18288f10302de8f16a63d4e','aac2ffa646883b50fcf6994c23cb608566d02c672929468d6cde71735364f0a2',NULL,NULL,0,'{"base": "origin/main", "lane": "full"}');
INSERT INTO "review_ledger" VALUES(2,'2026-12-25T08:18:46Z','finding','feature','d32bd22044148f86d18288f10302de8f16a63d4e','aac2ffa646883b50fcf6994c23cb608566d02c672929468d6cde71735364f0a2','self',1,1,'{"severity": "critical", "file": "src/tariff.py", "line": 1, "issue": "The day rate still ends at 23.", "in_diff": true}');
INSERT INTO "review_ledger" VALUES(3,'2026-12-25T08:18:46Z','answer','feature','d32bd22044148f86d18288f10302de8f16a63d4e','aac2ffa646883b50fcf6994c23cb608566d02c672929468d6cde71735364f0a2','self',NULL,0,'{"lane": "full", "model": "", "family": "", "tier": "", "usage": {}}');
INSERT INTO "review_ledger" VALUES(4,'2026-12-25T08:18:46Z','blocked','feature','d32bd22044148f86d18288f10302de8f16a63d4e','aac2ffa646883b50fcf6994c23cb608566d02c672929468d6cde71735364f0a2',NULL,NULL,0,'{}');
CREATE TABLE review_markers (
    branch TEXT PRIMARY KEY,
    commit_id TEXT NOT NULL,
    base TEXT NOT NULL,
    lane TEXT NOT NULL
);
INSERT INTO "review_markers" VALUES('feature','d32bd22044148f86d18288f10302de8f16a63d4e','origin/main','full');
CREATE INDEX review_ledger_by_diff ON review_ledger (diff_id, kind);
CREATE INDEX review_ledger_by_commit ON review_ledger (commit_id, kind, blocks);
CREATE INDEX review_ledger_by_branch ON review_ledger (branch, kind, blocks);
CREATE INDEX review_ledger_by_finding ON review_ledger (critic, number);
CREATE TRIGGER review_ledger_no_update BEFORE UPDATE ON review_ledger
BEGIN SELECT RAISE(ABORT, 'the review ledger is append-only'); END;
CREATE TRIGGER review_ledger_no_delete BEFORE DELETE ON review_ledger
BEGIN SELECT RAISE(ABORT, 'the review ledger is append-only'); END;
COMMIT;
