-- Each endpoint's latest record of each sort, as JSON, and how many of its deliveries have each status. A deleted
-- endpoint has no registration, and its row stays until its deliveries and its bookmark are swept off the control topic.
CREATE TABLE webhook_endpoints (
  id ${text} PRIMARY KEY,
  -- Where the control topic has the latest record about it.
  log_offset bigint NOT NULL,
  created_at bigint NOT NULL DEFAULT 0,
  pending integer NOT NULL DEFAULT 0,
  delivered integer NOT NULL DEFAULT 0,
  failed integer NOT NULL DEFAULT 0,
  registered ${text},
  rotated ${text},
  disabled ${text},
  bookmark ${text}
);

-- Each delivery's latest record. Only a pending one has a due time.
CREATE TABLE webhook_deliveries (
  record_key ${text} PRIMARY KEY,
  endpoint ${text} NOT NULL,
  status ${text} NOT NULL,
  log_offset bigint NOT NULL,
  due_at bigint,
  json ${text} NOT NULL
);
CREATE INDEX webhook_log ON webhook_deliveries (endpoint, log_offset);
CREATE INDEX webhook_log_by_status ON webhook_deliveries (endpoint, status, log_offset);
CREATE INDEX webhook_queue ON webhook_deliveries (endpoint, due_at, log_offset) WHERE due_at IS NOT NULL;

-- Which instance serves an endpoint. It changes the beat for as long as it lives. Nothing here comes from Kafka.
CREATE TABLE webhook_leases (
  endpoint ${text} PRIMARY KEY,
  holder ${text} NOT NULL,
  beat bigint NOT NULL
);
