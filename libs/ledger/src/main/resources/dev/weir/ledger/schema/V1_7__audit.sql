-- The audit log, without what can be personal. An id begins with the line's time, so ids sort by time. No line ever expires.
CREATE TABLE audit_lines (
  id ${text} PRIMARY KEY,
  area ${text} NOT NULL,
  actor ${text} NOT NULL,
  subject ${text} NOT NULL,
  -- What a search reads, in lower case.
  words ${text} NOT NULL,
  json ${text} NOT NULL
);
CREATE INDEX audit_lines_by_area ON audit_lines (area, id);
CREATE INDEX audit_lines_by_actor ON audit_lines (actor, id);
CREATE INDEX audit_lines_by_subject ON audit_lines (subject, id);

-- A line's listed value or comment, until the ledger's span ends. An erasure leaves the id alone, so that a line
-- which is written after it, as in a rebuild, gets no details either.
CREATE TABLE audit_details (
  id ${text} PRIMARY KEY,
  entity ${text},
  words ${text},
  json ${text}
);

-- Whose a line is. One that has no row here is the installation's.
CREATE TABLE audit_merchants (
  merchant_id ${text} NOT NULL,
  id ${text} NOT NULL,
  PRIMARY KEY (merchant_id, id)
);
CREATE INDEX audit_merchants_by_line ON audit_merchants (id);

-- The events that a line stands for, as TYPE/ID.
CREATE TABLE audit_events (
  event_key ${text} NOT NULL,
  id ${text} NOT NULL,
  PRIMARY KEY (event_key, id)
);
