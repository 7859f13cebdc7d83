-- The nodes whose commits do not wait for the disk.
CREATE TABLE sgs_unsynced (node integer PRIMARY KEY REFERENCES sgs_nodes ON DELETE CASCADE);
-- The same nodes, until a crash or a failover empties this table, as it does any unlogged one.
CREATE UNLOGGED TABLE sgs_uncrashed (node integer PRIMARY KEY REFERENCES sgs_nodes ON DELETE CASCADE);

CREATE FUNCTION sgs_unsync_1(me integer) RETURNS void LANGUAGE sql AS $$
  INSERT INTO sgs_unsynced VALUES (me);
  INSERT INTO sgs_uncrashed VALUES (me);
$$;

-- Prepares the connection over which a node commits and reads its log. An unsynced node must stop
-- after a crash even if its own batches are all there: it may have delivered another's that are
-- not, and would pass over what now takes their positions. Its clients cannot resume for that reason.
CREATE FUNCTION sgs_connect_1(me integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  crashed integer;
BEGIN
  FOR crashed IN SELECT node FROM sgs_unsynced EXCEPT SELECT node FROM sgs_uncrashed LOOP
    IF crashed = me THEN
      RAISE 'node % may have lost commits in a crash', me USING ERRCODE = 'SG003';
    END IF;
    DELETE FROM sgs_records WHERE key IN (
      SELECT 'v'::bytea || substr(key, 2) FROM sgs_records
      WHERE node = crashed AND key >= 'l' AND key < 'm');
  END LOOP;
  IF EXISTS (SELECT FROM sgs_unsynced WHERE node = me) THEN
    PERFORM set_config('synchronous_commit', 'off', false);
  END IF;
END $$;
