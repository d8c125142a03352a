export const GAZETTEER_TABLES = `
-- Changes that were made together, and are undone together.
CREATE TABLE batches (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  kind        TEXT NOT NULL, -- starter, import, decision, edit, undo
  actor       TEXT NOT NULL,
  reason      TEXT NOT NULL,
  run_id      INTEGER,
  source      TEXT, -- the file or data set that the places it created came from
  licence     TEXT,
  layout      TEXT, -- JSON: an imported file's columns, in order
  recorded_at TEXT NOT NULL,
  undone_by   INTEGER REFERENCES batches
) STRICT;
CREATE INDEX batches_by_run ON batches (run_id) WHERE run_id IS NOT NULL;

-- Append-only: undoing a batch logs the reverse of its changes. Starter places have no rows here.
CREATE TABLE changes (
  id       INTEGER PRIMARY KEY,
  batch_id INTEGER NOT NULL,
  place_id INTEGER NOT NULL,
  field    TEXT NOT NULL, -- a field of the place, or 'place' for its creation and removal
  before   TEXT, -- JSON; of a list, the item removed
  after    TEXT, -- JSON; of a list, the item added
  evidence TEXT  -- JSON
) STRICT;
CREATE INDEX changes_by_batch ON changes (batch_id);
CREATE INDEX changes_by_place ON changes (place_id);

-- Undoing a place's creation deletes its row, and its id is never used again.
CREATE TABLE places (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  name            TEXT NOT NULL,
  type            TEXT,
  level           TEXT,
  code            TEXT,
  parent_id       INTEGER REFERENCES places,
  trust           TEXT NOT NULL, -- who vouches for the type, code and parent
  internal        INTEGER NOT NULL,
  valid_from      TEXT,
  valid_to        TEXT,
  merged_into     INTEGER REFERENCES places,
  created_by      INTEGER NOT NULL, -- a batch
  columns         TEXT, -- JSON: the user's own
  band            INTEGER, -- of latitude; see gazetteer/bands.ts
  lon             REAL, -- WGS-84
  lat             REAL,
  radius_metres   REAL,
  method          TEXT,
  location_trust  TEXT,
  location_source TEXT,
  licence         TEXT,
  written_lon     REAL,
  written_lat     REAL,
  written_datum   TEXT,
  geometry        TEXT -- GeoJSON
) STRICT;
CREATE INDEX places_by_parent ON places (parent_id, name);
CREATE INDEX divisions_by_parent ON places (parent_id) WHERE level IS NOT NULL;
CREATE INDEX divisions_by_position ON places (level, lat, lon) WHERE level IS NOT NULL;
CREATE INDEX places_by_code ON places (code) WHERE code IS NOT NULL;
CREATE INDEX places_by_position ON places (band, lon, lat) WHERE band IS NOT NULL;
CREATE INDEX places_by_redirect ON places (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE place_names (
  place_id   INTEGER NOT NULL,
  position   INTEGER NOT NULL,
  name       TEXT NOT NULL,
  key        TEXT NOT NULL, -- nameKey(name)
  pinyin     TEXT NOT NULL, -- toneless, without spaces
  kind       TEXT NOT NULL, -- main, short, alias, former
  standard   INTEGER NOT NULL,
  trust      TEXT NOT NULL,
  valid_from TEXT,
  valid_to   TEXT,
  PRIMARY KEY (place_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX place_names_by_key ON place_names (key);
CREATE INDEX place_names_by_pinyin ON place_names (pinyin);

-- Not unique by value: two of the user's files may both count from 1.
CREATE TABLE external_ids (
  place_id INTEGER NOT NULL,
  scheme   TEXT NOT NULL,
  value    TEXT NOT NULL,
  PRIMARY KEY (place_id, scheme)
) STRICT, WITHOUT ROWID;
CREATE INDEX external_ids_by_value ON external_ids (value, scheme);

-- The lists that are only ever read by place.
CREATE TABLE place_facts (
  id       INTEGER PRIMARY KEY,
  place_id INTEGER NOT NULL,
  list     TEXT NOT NULL, -- relations, sources, formerParents
  item     TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX place_facts_by_place ON place_facts (place_id, list);
`;
