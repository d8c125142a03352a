export const REVIEW_TABLES = `
-- Derived from the archive: a better reader may replace them.
CREATE TABLE claims (
  id            INTEGER PRIMARY KEY,
  content_id    INTEGER NOT NULL REFERENCES contents,
  key           TEXT NOT NULL, -- kind, node, offset and value; unique within the content
  kind          TEXT NOT NULL,
  body          TEXT NOT NULL, -- the Claim, as JSON
  weight        REAL NOT NULL, -- orders a candidate's evidence
  run_id        INTEGER,       -- the run that first read it
  name_key      TEXT NOT NULL,
  reference_key TEXT,
  -- What it is about is kept apart from what it says, as that changes with the gazetteer.
  place_id      INTEGER,
  parent_id     INTEGER,
  topic         TEXT NOT NULL, -- the kind of candidate that it supports, the place or name, and a change's value
  candidate_id  INTEGER,       -- null until it is settled
  pinned        INTEGER NOT NULL DEFAULT 0 -- a reviewer put it in that candidate
) STRICT;
CREATE INDEX claims_by_content ON claims (content_id);
CREATE INDEX claims_by_name ON claims (name_key);
CREATE INDEX claims_by_reference ON claims (reference_key) WHERE reference_key IS NOT NULL;
CREATE INDEX claims_by_candidate ON claims (candidate_id, weight);

CREATE TABLE candidates (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  topic         TEXT NOT NULL, -- with parent_id, its key
  parent_id     INTEGER,
  revision      INTEGER NOT NULL DEFAULT 0,
  status        TEXT NOT NULL DEFAULT 'pending', -- pending, deferred, accepted, rejected, combined
  combined_into INTEGER,
  split_off     INTEGER NOT NULL DEFAULT 0, -- made by a reviewer's split; takes no further claims
  stale         INTEGER NOT NULL DEFAULT 0, -- the columns below await working out again
  digest        TEXT NOT NULL DEFAULT '',   -- of what a reviewer sees; a new one is a new revision
  kind          TEXT NOT NULL DEFAULT 'new',
  name          TEXT NOT NULL DEFAULT '',
  name_key      TEXT NOT NULL DEFAULT '',
  value         TEXT,
  type          TEXT,
  place_id      INTEGER,
  set_aside     TEXT, -- why it is not in the queue
  confidence    REAL NOT NULL DEFAULT 0,
  rank          REAL NOT NULL DEFAULT 0,
  proposed      INTEGER NOT NULL DEFAULT 0,
  sites         INTEGER NOT NULL DEFAULT 0, -- independent ones
  lon           REAL,
  lat           REAL,
  radius_metres REAL,
  first_run_id  INTEGER,
  -- Space-delimited lists, so that the queue's filters need no join.
  region_ids    TEXT NOT NULL DEFAULT '',
  run_ids       TEXT NOT NULL DEFAULT '',
  site_names    TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX candidates_by_topic ON candidates (topic);
-- Covers every filter of the queue, which then never reads the table.
CREATE INDEX candidates_by_rank ON candidates (status, set_aside, rank DESC, topic, parent_id, revision, kind, type,
  confidence, sites, name_key, region_ids, run_ids, site_names);
CREATE INDEX candidates_by_place ON candidates (place_id) WHERE place_id IS NOT NULL;
CREATE INDEX candidates_by_parent ON candidates (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX candidates_by_combination ON candidates (combined_into) WHERE combined_into IS NOT NULL;
CREATE INDEX stale_candidates ON candidates (id) WHERE stale;

CREATE TABLE decisions (
  id              INTEGER PRIMARY KEY,
  batch_id        INTEGER NOT NULL, -- holds who and when, and is undone as a whole
  candidate_id    INTEGER NOT NULL REFERENCES candidates,
  action          TEXT NOT NULL, -- accept, merge, reject, defer, combine, split
  reason          TEXT,
  note            TEXT,
  edits           TEXT,    -- JSON: what the reviewer corrected
  other_id        INTEGER, -- the place accepted or merged into; the other candidate of a combine or split
  undone          INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX decisions_by_candidate ON decisions (candidate_id);
CREATE INDEX decisions_by_batch ON decisions (batch_id);

-- Copies, so that a decision's grounds outlive a new reading of the archive.
CREATE TABLE decision_evidence (
  decision_id INTEGER NOT NULL REFERENCES decisions,
  content_id  INTEGER NOT NULL REFERENCES contents,
  claim_id    INTEGER NOT NULL,
  url         TEXT NOT NULL,
  body        TEXT NOT NULL
) STRICT;
CREATE INDEX decision_evidence_by_decision ON decision_evidence (decision_id);

CREATE TABLE queue_state (
  only_row      INTEGER PRIMARY KEY CHECK (only_row = 1),
  seen_batch_id INTEGER NOT NULL, -- the queue reflects the gazetteer up to this batch
  territory     TEXT NOT NULL     -- JSON: the territory that it was sorted by
) STRICT;
INSERT INTO queue_state VALUES (1, 0, '{"divisionIds":[],"types":[]}');
`;
