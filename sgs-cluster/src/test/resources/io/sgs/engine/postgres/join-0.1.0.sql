-- The two functions that release 0.1.0 defined otherwise, as it left them.
CREATE OR REPLACE FUNCTION sgs_place_1() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT system_identifier FROM pg_control_system()) || '/' || 'sgs_world'::regclass::oid;
EXCEPTION WHEN insufficient_privilege OR feature_not_supported THEN
  RETURN 'sgs_world'::regclass::oid;
END $$;

-- Adds a node, unless there are too many.
CREATE OR REPLACE FUNCTION sgs_join_1(
  own_seat text, lease_millis bigint, max_nodes integer, OUT me integer, OUT now_millis bigint)
LANGUAGE plpgsql AS $$
DECLARE
  place text := sgs_place_1();
  now_lineage text := place || ' ' || left(pg_walfile_name(pg_current_wal_lsn()), 8);
  restored boolean;
BEGIN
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

COMMENT ON FUNCTION sgs_join_1 IS NULL;
