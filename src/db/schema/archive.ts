export const ARCHIVE_TABLES = `
-- Each distinct page body, once.
CREATE TABLE contents (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  hash         TEXT NOT NULL UNIQUE, -- SHA-256 of the bytes
  content_type TEXT,
  byte_length  INTEGER NOT NULL,
  title        TEXT NOT NULL,
  published_at TEXT,
  read_with    TEXT -- the version of the extractor that made its claims; null if none were asked for
) STRICT;

-- Apart from contents, so that scanning those does not page through bodies. A pruned content has no row here.
CREATE TABLE bodies (
  content_id INTEGER PRIMARY KEY REFERENCES contents,
  deflated   BLOB NOT NULL
) STRICT;

-- A URL served a content.
CREATE TABLE captures (
  url           TEXT NOT NULL,
  content_id    INTEGER NOT NULL REFERENCES contents,
  site          TEXT NOT NULL,
  first_seen_at TEXT NOT NULL,
  last_seen_at  TEXT NOT NULL,
  gone_at       TEXT, -- when the URL was found to serve something else, or nothing
  PRIMARY KEY (url, content_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX captures_by_content ON captures (content_id);
`;
