-- This script runs again on an existing world whenever Schema.REVISION is raised, while nodes of
-- earlier releases may be calling its functions.

-- What each node publishes as it renews its lease. A column of sgs_nodes would do, but adding one
-- waits for any pg_dump, and every lease would wait behind that.
CREATE TABLE IF NOT EXISTS sgs_node_attributes (
  node integer PRIMARY KEY,
  names text[] NOT NULL,
  texts text[] NOT NULL
);

CREATE OR REPLACE FUNCTION sgs_millis_1() RETURNS bigint LANGUAGE sql AS $$
  SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint
$$;

-- Names a node's connections, and the channel that wakes it. Several worlds may share a database.
CREATE OR REPLACE FUNCTION sgs_name_1(node integer) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT 'sgs_' || 'sgs_world'::regclass::oid || '_node_' || node
$$;

-- Ends a node's lease. Once this commits, so has the last batch that the node ever will.
CREATE OR REPLACE FUNCTION sgs_fence_1(victim integer, only_if_expired boolean) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  last_millis bigint;
BEGIN
  PERFORM FROM sgs_world FOR UPDATE;
  UPDATE sgs_nodes SET state = 'GONE'
  WHERE id = victim AND state <> 'GONE' AND (expires < clock_timestamp() OR NOT only_if_expired);
  IF NOT FOUND THEN
    RETURN;
  END IF;
  BEGIN
    -- A node that was paused while it started holds the others' turn to start.
    PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = sgs_name_1(victim)
      AND pid <> pg_backend_pid();
  EXCEPTION WHEN insufficient_privilege THEN
    NULL;
  END;
  DELETE FROM sgs_batches WHERE node = victim RETURNING clock_millis INTO last_millis;
  DELETE FROM sgs_claims WHERE node = victim;
  UPDATE sgs_world SET clock_millis = greatest(clock_millis, last_millis);
END $$;

-- Differs after a pg_restore. On a new server the tables may get the very ids that they had.
CREATE OR REPLACE FUNCTION sgs_place_1() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT system_identifier FROM pg_control_system()) || '/' || 'sgs_world'::regclass::oid;
EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_function
    OR object_not_in_prerequisite_state THEN
  RETURN 'sgs_world'::regclass::oid;
END $$;

-- Adds a node, unless there are too many.
CREATE OR REPLACE FUNCTION sgs_join_1(
  own_seat text, lease_millis bigint, max_nodes integer, OUT me integer, OUT now_millis bigint)
LANGUAGE plpgsql AS $$
DECLARE
  place text := sgs_place_1();
  now_lineage text := place || ' ';
  restored boolean;
BEGIN
  BEGIN
    now_lineage := now_lineage || left(pg_walfile_name(pg_current_wal_lsn()), 8);
  EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_function
      OR object_not_in_prerequisite_state THEN
    NULL; -- Aurora does not tell its timeline, unless wal_level is logical.
  END;
  PERFORM FROM sgs_world FOR UPDATE;
  own_seat := own_seat || ' ' || coalesce(host(inet_client_addr()), '');
  -- Whoever had this node's port is dead, and there is no need to wait for its lease.
  PERFORM sgs_fence_1(id, false) FROM sgs_nodes
  WHERE seat = own_seat AND state <> 'GONE' AND NOT EXISTS (
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = sgs_name_1(id));
  CASE (SELECT least(count(*), max_nodes) FROM sgs_nodes
        WHERE state <> 'GONE' AND expires > clock_timestamp())
    WHEN max_nodes THEN
      RETURN;
    WHEN 0 THEN
      SELECT greatest(w.clock_millis, (SELECT max(clock_millis) FROM sgs_batches))
      INTO now_millis FROM sgs_world w;
      UPDATE sgs_world SET clock_offset = now_millis - sgs_millis_1();
      SELECT lineage NOT IN ('', now_lineage) INTO restored FROM sgs_world;
    ELSE
      -- A new timeline under live leases is a failover.
      SELECT sgs_millis_1() + clock_offset, split_part(lineage, ' ', 1) NOT IN ('', place)
      INTO now_millis, restored FROM sgs_world;
  END CASE;
  -- After a restore, clients may have had what the logs no longer hold. None may resume.
  DELETE FROM sgs_records WHERE restored AND key >= 'v' AND key < 'w';
  UPDATE sgs_world SET incarnations = incarnations + 1, lineage = now_lineage
  RETURNING incarnations INTO me;
  INSERT INTO sgs_nodes (id, state, expires, seat)
  VALUES (me, 'STARTING', clock_timestamp() + lease_millis * interval '1 ms', own_seat);
  INSERT INTO sgs_batches (node, clock_millis) VALUES (me, now_millis);
  INSERT INTO sgs_log_heads VALUES (me, 0);
END $$;

CREATE OR REPLACE FUNCTION sgs_remove_1(gone integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM sgs_nodes
  WHERE id = gone AND state = 'GONE' AND NOT EXISTS (SELECT FROM sgs_records WHERE node = gone);
  IF FOUND THEN
    -- The head first: that waits for a batch which is adding to the log.
    DELETE FROM sgs_log_heads WHERE node = gone;
    DELETE FROM sgs_log WHERE node = gone;
    DELETE FROM sgs_node_attributes WHERE node = gone;
    DELETE FROM sgs_records WHERE key = 'k'::bytea || int8send(gone::bigint);
  END IF;
END $$;
