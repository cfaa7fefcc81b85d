-- A write transaction first takes its row here, so that writers of the same tables take turns, also across instances.
CREATE TABLE locks (name ${text} PRIMARY KEY);

-- How far each follower has applied each partition. A follower that began at the end has yet to fill in what lies
-- below unfilled_below.
CREATE TABLE offsets (
  follower ${text} NOT NULL,
  topic ${text} NOT NULL,
  part integer NOT NULL,
  next_offset bigint NOT NULL,
  unfilled_below bigint NOT NULL,
  PRIMARY KEY (follower, topic, part)
);
