export const DATASETS_TABLES = `
CREATE TABLE datasets (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  url         TEXT NOT NULL UNIQUE,
  content_id  INTEGER NOT NULL REFERENCES contents,
  seen_at     TEXT NOT NULL,
  title_key   TEXT NOT NULL, -- folded, in lower case
  search_text TEXT NOT NULL, -- likewise: all that a text search looks through
  profile     TEXT NOT NULL  -- JSON
) STRICT;

CREATE TABLE dataset_facets (
  facet      TEXT NOT NULL,
  value      TEXT NOT NULL COLLATE NOCASE,
  dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  PRIMARY KEY (facet, value, dataset_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX dataset_facets_by_dataset ON dataset_facets (dataset_id);

-- In WGS-84. A place is a box without size; a box across the 180th meridian is two.
CREATE TABLE dataset_boxes (
  dataset_id INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  west       REAL NOT NULL,
  south      REAL NOT NULL,
  east       REAL NOT NULL,
  north      REAL NOT NULL
) STRICT;
CREATE INDEX dataset_boxes_by_dataset ON dataset_boxes (dataset_id);
`;
