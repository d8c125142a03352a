export const SEARCH_TABLES = `
-- Storing a page only notes that it awaits indexing, so that a crawl never waits for the index.
CREATE TABLE unindexed_contents (content_id INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER body_stored AFTER INSERT ON bodies BEGIN
  INSERT OR IGNORE INTO unindexed_contents VALUES (new.content_id);
END;

-- The pages of one template share most of their paths.
CREATE TABLE node_paths (
  id   INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE
) STRICT;

-- A line, cell or value of an archived page.
CREATE TABLE passages (
  id      INTEGER PRIMARY KEY, -- the content's id times 2^20, plus its place on the page
  label   TEXT NOT NULL,
  weight  REAL NOT NULL, -- of its zone
  length  INTEGER NOT NULL,
  node    INTEGER NOT NULL,
  path_id INTEGER NOT NULL,
  text    TEXT NOT NULL
) STRICT;

-- Both columns come cut into tokens. Chinese is indexed in overlapping pairs of characters, as the trigram tokenizer
-- misses two-character names; the prefix index finds single characters.
CREATE VIRTUAL TABLE passage_index USING fts5 (
  words, labels, content = '', contentless_delete = 1, tokenize = 'ascii', prefix = '1'
);

CREATE TRIGGER body_pruned AFTER DELETE ON bodies BEGIN
  DELETE FROM unindexed_contents WHERE content_id = old.content_id;
END;
`;
