-- An event's place is its time in milliseconds and ref, a hash of its type and id. New events come at the end of every
-- index here, so a write costs the same however many there are.
CREATE TABLE events (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  -- The revision that was stored first: where Kafka had it, when it was made, and its compressed JSON.
  body_offset bigint NOT NULL,
  body_time bigint NOT NULL,
  body_revision integer NOT NULL,
  -- Of the latest revision. An imported event has revision 0 and no verdict.
  revision integer NOT NULL,
  score integer NOT NULL,
  json_bytes integer NOT NULL,
  flagged boolean NOT NULL,
  verdict ${text},
  rules ${text} NOT NULL,
  shadow_rules ${text} NOT NULL,
  failed_rules ${text} NOT NULL,
  type ${text} NOT NULL,
  id ${text} NOT NULL,
  content_hash ${text} NOT NULL,
  -- Text, as SQLite has no exact decimals.
  amount ${text},
  currency ${text},
  user_id ${text},
  device_id ${text},
  visitor_id ${text},
  ip ${text},
  card_id ${text},
  email ${text},
  merchant_id ${text},
  bin ${text},
  country ${text},
  email_domain ${text},
  -- A JSON object of the caller's own entities.
  entities ${text},
  -- Only an outcome has one.
  transaction_id ${text},
  body ${bytes} NOT NULL,
  PRIMARY KEY (time, ref)
);

-- Every other revision, compressed against the event's body, from which it hardly differs. A body of one byte stands
-- for the event's body with its fingerprint missing.
CREATE TABLE revisions (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  body_offset bigint NOT NULL,
  body_time bigint NOT NULL,
  body_revision integer NOT NULL,
  body ${bytes} NOT NULL,
  PRIMARY KEY (time, ref, body_revision)
);

-- What analysts have made of an alert, or of another event that they resolved. While the ledger fills, a row can come before its event.
CREATE TABLE reviews (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  -- Rises with each batch of new rows, so that a page can tell the alerts that came after it.
  arrival bigint NOT NULL,
  -- The latest of its actions, or -1.
  last_action bigint NOT NULL,
  resolved_at bigint,
  comments integer NOT NULL,
  status ${text} NOT NULL,
  assignee ${text},
  resolved_by ${text},
  PRIMARY KEY (time, ref)
);
CREATE INDEX reviews_by_status ON reviews (status, time, ref);
CREATE INDEX reviews_by_assignee ON reviews (assignee, time, ref);
CREATE INDEX reviews_by_arrival ON reviews (arrival);
CREATE INDEX reviews_by_last_action ON reviews (last_action) WHERE last_action >= 0;

-- What analysts did, by its offset on the control topic, and to which alerts.
CREATE TABLE actions (
  action bigint PRIMARY KEY,
  time bigint NOT NULL,
  json ${text} NOT NULL
);
CREATE TABLE alert_actions (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  action bigint NOT NULL,
  PRIMARY KEY (time, ref, action)
);

-- The label in force, and the latest word of each source: see LabelState. A row can come before its event.
CREATE TABLE labels (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  label_time bigint,
  outcome_time bigint,
  outcome_order bigint,
  resolution_time bigint,
  resolution_order bigint,
  label ${text},
  outcome_label ${text},
  resolution_label ${text},
  PRIMARY KEY (time, ref)
);

-- The changes of labels that are still to be written to Kafka.
CREATE TABLE owed_labels (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  json ${text} NOT NULL,
  PRIMARY KEY (time, ref, json)
);

-- By a payment's place: the places of its outcomes, and the label that each gave.
CREATE TABLE outcomes (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  outcome_time bigint NOT NULL,
  outcome_ref bigint NOT NULL,
  label ${text},
  PRIMARY KEY (time, ref, outcome_time, outcome_ref)
);

-- An earlier release's outcomes, until the ledger is filled and their payments are looked for.
CREATE TABLE unlinked_outcomes (
  time bigint NOT NULL,
  ref bigint NOT NULL,
  transaction_id ${text} NOT NULL,
  label ${text},
  PRIMARY KEY (time, ref)
);

-- The names of the callers' own entities, and the last day on which each merchant, or none (''), sent each.
CREATE TABLE own_entities (
  merchant_id ${text} NOT NULL,
  name ${text} NOT NULL,
  time bigint NOT NULL,
  PRIMARY KEY (merchant_id, name)
);

-- Which events have which entity, id, rule, verdict or label: see TermIndex.
CREATE TABLE term_blocks (
  shard bigint NOT NULL,
  newest bigint NOT NULL,
  oldest bigint NOT NULL,
  size integer NOT NULL,
  postings ${bytes} NOT NULL
) ${oftenRewritten};
CREATE INDEX term_blocks_by_shard ON term_blocks (shard, newest, oldest, size);
CREATE INDEX term_blocks_by_age ON term_blocks (newest);

-- Running totals: statistics by the minute, a busy entity's by the day, and those of rules. Each is also kept by merchant.
CREATE TABLE tallies (
  term bigint NOT NULL,
  period bigint NOT NULL,
  counts ${text} NOT NULL,
  PRIMARY KEY (term, period)
);
