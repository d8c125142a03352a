export const CRAWL_TABLES = `
-- One query, watched site, revisit or ingest within a run.
CREATE TABLE crawls (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id       INTEGER NOT NULL REFERENCES runs,
  kind         TEXT NOT NULL, -- query, site, revisit, ingest
  label        TEXT NOT NULL,
  query        TEXT, -- JSON
  provider     TEXT, -- whose hits it started from
  is_transient INTEGER NOT NULL DEFAULT 0, -- the provider's terms forbid keeping its hits
  started_at   TEXT NOT NULL,
  finished_at  TEXT,
  UNIQUE (run_id, kind, label)
) STRICT;

-- What a crawl has still to fetch, and what came of the rest.
CREATE TABLE frontier (
  id         INTEGER PRIMARY KEY,
  crawl_id   INTEGER NOT NULL REFERENCES crawls,
  url        TEXT NOT NULL,
  host       TEXT NOT NULL,
  depth      INTEGER NOT NULL, -- links from a start URL
  priority   REAL NOT NULL,
  redirects  INTEGER NOT NULL DEFAULT 0,
  outcome    TEXT, -- null while it waits; kept, dropped, failed, refused, redirected
  reason     TEXT, -- a word to count by, such as timeout or robots
  detail     TEXT, -- the same for a person
  score      REAL, -- relevance; null without a query
  content_id INTEGER REFERENCES contents,
  done_at    TEXT,
  UNIQUE (crawl_id, url)
) STRICT;
CREATE INDEX frontier_by_host ON frontier (crawl_id, host, priority DESC) WHERE outcome IS NULL;
CREATE INDEX frontier_by_priority ON frontier (crawl_id, priority) WHERE outcome IS NULL;

-- What a URL last served, and when to ask again.
CREATE TABLE visits (
  url           TEXT PRIMARY KEY,
  content_id    INTEGER NOT NULL REFERENCES contents,
  body_hash     TEXT NOT NULL, -- of the bytes as served, which for an attachment are not those archived
  etag          TEXT,
  last_modified TEXT,
  checked_at    TEXT NOT NULL,
  interval_days REAL NOT NULL,
  due_at        TEXT NOT NULL,
  is_evidence   INTEGER NOT NULL -- it was kept, so it is revisited even when no query finds it
) STRICT;
CREATE INDEX visits_due ON visits (due_at) WHERE is_evidence;

-- The verdict on a page and its links, so that it is not analysed again while it stays the same.
CREATE TABLE readings (
  url        TEXT NOT NULL,
  question   TEXT NOT NULL, -- a hash of the query and the settings that bear on the verdict
  content_id INTEGER NOT NULL REFERENCES contents,
  read_with  TEXT NOT NULL,
  has_links  INTEGER NOT NULL, -- whether they were asked for
  reading    BLOB NOT NULL, -- deflated JSON
  PRIMARY KEY (url, question)
) STRICT;

-- Hosts that asked, with Retry-After, for a pause that may outlast the run.
CREATE TABLE host_pauses (
  host  TEXT PRIMARY KEY,
  until TEXT NOT NULL
) STRICT;

-- Calls to paid search providers, by UTC day.
CREATE TABLE provider_calls (
  provider TEXT NOT NULL,
  day      TEXT NOT NULL,
  calls    INTEGER NOT NULL,
  PRIMARY KEY (provider, day)
) STRICT;
`;
