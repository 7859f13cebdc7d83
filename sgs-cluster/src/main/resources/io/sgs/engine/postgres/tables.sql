-- Format 1. This script runs only for a new world, so an edit reaches no existing one.
-- docs/internals/releasing.md says how a later release changes the schema.

CREATE TABLE sgs_world (
  one boolean PRIMARY KEY DEFAULT true CHECK (one),
  format integer NOT NULL,
  object_ids bigint NOT NULL DEFAULT 0,
  incarnations bigint NOT NULL DEFAULT 0,
  -- The latest application time of a node that has gone.
  clock_millis bigint NOT NULL DEFAULT 0,
  -- While a lease is live, application time is the database's clock plus this.
  clock_offset bigint NOT NULL DEFAULT 0,
  -- Where the world was at the last join, and after a space the timeline, if the database tells
  -- it. A restore changes one.
  lineage text NOT NULL DEFAULT ''
);
INSERT INTO sgs_world (format) VALUES (1);

-- Free space lets a new version stay on its page, which spares the indexes.
CREATE TABLE sgs_records (
  stamp bigint NOT NULL,
  -- Whose charge a session, timer or job is.
  node integer,
  -- An index cannot hold a key of over 1,024 bytes, so it gets those and a hash of the whole.
  key bytea PRIMARY KEY,
  whole_key bytea,
  value bytea NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX sgs_records_by_node ON sgs_records (node, key) WHERE node IS NOT NULL;
ALTER TABLE sgs_records ALTER value SET STORAGE EXTERNAL;

CREATE TABLE sgs_nodes (
  id integer PRIMARY KEY,
  state text NOT NULL,
  started timestamptz NOT NULL DEFAULT clock_timestamp(),
  expires timestamptz NOT NULL DEFAULT clock_timestamp(),
  -- What no two running nodes have in common, if that is known.
  seat text,
  -- Its digest in sgs_builds.
  build bigint,
  host text,
  acceptors text[] NOT NULL DEFAULT '{}',
  ports integer[] NOT NULL DEFAULT '{}',
  sessions integer NOT NULL DEFAULT 0
);

-- Each node's latest batch, and what became of it. A node without a row can commit nothing.
CREATE TABLE sgs_batches (
  node integer PRIMARY KEY,
  number bigint NOT NULL DEFAULT 0,
  clock_millis bigint NOT NULL DEFAULT 0,
  refused integer[] NOT NULL DEFAULT '{}',
  stale integer[] NOT NULL DEFAULT '{}',
  first_position bigint NOT NULL DEFAULT 0,
  log_before bigint NOT NULL DEFAULT 0
);

CREATE TABLE sgs_log_heads (node integer PRIMARY KEY, position bigint NOT NULL);

-- What one batch sent to one node: each item's offset from the first position, length and bytes.
CREATE TABLE sgs_log (
  node integer,
  last_position bigint,
  first_position bigint NOT NULL,
  items bytea NOT NULL,
  PRIMARY KEY (node, last_position)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);
ALTER TABLE sgs_log ALTER items SET STORAGE EXTERNAL;

-- What a node that keeps losing reads, by the first nine bytes of each key. Others may not write it.
CREATE TABLE sgs_claims (
  node integer PRIMARY KEY,
  prefixes bytea[] NOT NULL,
  since timestamptz NOT NULL,
  expires timestamptz NOT NULL
);

-- The nodes that write each class description, and the lowest of all that ever did.
CREATE TABLE sgs_class_writers (
  class_id integer PRIMARY KEY,
  first_node integer NOT NULL,
  nodes integer[] NOT NULL
);

-- Each build of the game that has run, by a digest of its classes, and the first node that ran it.
CREATE TABLE sgs_builds (digest bigint PRIMARY KEY, first_node integer NOT NULL);

CREATE FUNCTION sgs_range_1(low bytea, high bytea) RETURNS SETOF sgs_records
LANGUAGE sql STABLE AS $$
  SELECT * FROM sgs_records
  WHERE key >= substr(low, 1, 1024)
    AND key < CASE WHEN length(high) > 1024
                   THEN substr(high, 1, 1024) || decode(repeat('ff', 33), 'hex') ELSE high END
    AND coalesce(whole_key, key) >= low AND coalesce(whole_key, key) < high
$$;

-- Returns the description's key.
CREATE FUNCTION sgs_class_1(description bytea) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
  found_key bytea;
BEGIN
  PERFORM FROM sgs_world FOR UPDATE;
  SELECT key INTO found_key FROM sgs_range_1('d', 'e') WHERE value = description;
  IF NOT FOUND THEN
    INSERT INTO sgs_records (stamp, key, value)
    SELECT 1, 'd'::bytea || int8send(count(*) + 1), description FROM sgs_range_1('d', 'e')
    RETURNING key INTO found_key;
  END IF;
  RETURN found_key;
END $$;
