export const RULES_TABLES = `
CREATE TABLE rules (
  name       TEXT PRIMARY KEY,
  body       TEXT NOT NULL, -- the rule file
  updated_at TEXT NOT NULL
) STRICT;

-- The pages that a rule was taught on. Copies, as refining the rule needs them however the archive is pruned.
CREATE TABLE rule_samples (
  id           INTEGER PRIMARY KEY,
  rule_name    TEXT NOT NULL REFERENCES rules ON DELETE CASCADE,
  url          TEXT NOT NULL,
  content_type TEXT,
  deflated     BLOB NOT NULL,
  marks        TEXT NOT NULL -- JSON
) STRICT;

-- The claims that give a division code, by the area within which editions are compared: a province for its
-- prefectures and counties, a county for its townships and villages.
CREATE TABLE coded_claims (
  claim_id INTEGER PRIMARY KEY REFERENCES claims ON DELETE CASCADE,
  area     TEXT NOT NULL
) STRICT;
CREATE INDEX coded_claims_by_area ON coded_claims (area);
CREATE TABLE uncompared_areas (area TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TRIGGER coded_claim_added AFTER INSERT ON claims
WHEN new.kind = 'mention' AND new.body ->> 'code' IS NOT NULL BEGIN
  INSERT INTO coded_claims
  SELECT new.id, substr(code, 1, iif(code LIKE '%000000', 2, 6)) FROM (SELECT new.body ->> 'code' AS code);
  INSERT OR IGNORE INTO uncompared_areas SELECT area FROM coded_claims WHERE claim_id = new.id;
END;
CREATE TRIGGER coded_claim_read_again AFTER UPDATE OF body ON claims WHEN new.kind = 'mention' BEGIN
  INSERT OR IGNORE INTO uncompared_areas SELECT area FROM coded_claims WHERE claim_id = new.id;
END;
CREATE TRIGGER coded_claim_dropped AFTER DELETE ON coded_claims BEGIN
  INSERT OR IGNORE INTO uncompared_areas VALUES (old.area);
END;
`;
