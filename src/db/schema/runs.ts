export const RUNS_TABLES = `
-- What \`init\` saved. Never an API key.
CREATE TABLE saved_settings (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE runs (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  kind        TEXT NOT NULL, -- query, maintenance, ingest, discover
  label       TEXT NOT NULL, -- what was asked; the same kind and label resumes an unfinished run
  status      TEXT NOT NULL, -- running, finished, stopped, failed
  error       TEXT,
  started_at  TEXT NOT NULL,
  finished_at TEXT
) STRICT;
`;
