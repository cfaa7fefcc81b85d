-- Each endpoint's latest record of each sort, as JSON, and how many of its deliveries are at each stage. A deleted
-- endpoint has no registration, and its row stays until its deliveries and its bookmark are swept off the control topic.
CREATE TABLE webhook_endpoints (
  id ${text} PRIMARY KEY,
  -- Where the control topic has the latest record about it, and its registration.
  log_offset bigint NOT NULL,
  created_offset bigint NOT NULL DEFAULT 0,
  created_at bigint NOT NULL DEFAULT 0,
  -- Empty for the installation's own.
  merchant ${text} NOT NULL DEFAULT '',
  waiting integer NOT NULL DEFAULT 0,
  failing integer NOT NULL DEFAULT 0,
  delivered integer NOT NULL DEFAULT 0,
  failed integer NOT NULL DEFAULT 0,
  registered ${text},
  rotated ${text},
  overlap_ended ${text},
  disabled ${text},
  bookmark ${text}
);
CREATE INDEX webhook_changes ON webhook_endpoints (log_offset);
CREATE INDEX webhooks_by_merchant ON webhook_endpoints (merchant, created_offset);

-- Each delivery's latest record. Only a pending one has a due time.
CREATE TABLE webhook_deliveries (
  record_key ${text} PRIMARY KEY,
  endpoint ${text} NOT NULL,
  stage ${text} NOT NULL,
  log_offset bigint NOT NULL,
  due_at bigint,
  json ${text} NOT NULL
);
CREATE INDEX webhook_log ON webhook_deliveries (endpoint, log_offset);
CREATE INDEX webhook_log_by_stage ON webhook_deliveries (endpoint, stage, log_offset);
CREATE INDEX webhook_queue ON webhook_deliveries (endpoint, due_at, log_offset) WHERE due_at IS NOT NULL;

-- At most one row: the instance that sends webhooks. It changes the beat for as long as it lives. It is not from Kafka.
CREATE TABLE webhook_lease (
  holder ${text} PRIMARY KEY,
  beat bigint NOT NULL
);
