export const SEEDS_TABLES = `
-- The queries that maintenance runs planned and asked. It is how the next run knows where to go on.
CREATE TABLE asks (
  id       INTEGER PRIMARY KEY,
  run_id   INTEGER NOT NULL REFERENCES runs,
  place_id INTEGER NOT NULL,
  term     TEXT NOT NULL, -- empty for the bare name
  asked_at TEXT,          -- null while it is only planned
  found    INTEGER        -- the new, located candidates that it gave
) STRICT;
CREATE INDEX asks_by_place ON asks (place_id, asked_at);
CREATE INDEX asks_by_run ON asks (run_id);

-- So that a map source is not asked the same thing twice.
CREATE TABLE map_lookups (
  source   TEXT NOT NULL,
  question TEXT NOT NULL,
  asked_at TEXT NOT NULL,
  PRIMARY KEY (source, question)
) STRICT, WITHOUT ROWID;
`;
