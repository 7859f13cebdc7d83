-- Commits one batch. BatchCall builds the arguments, and says what they mean.
--
-- Locks are held until the commit, and taken in one order: the node's batch row, the gate, buckets,
-- records, log heads. So batches are serializable, and the logs have them in that order. Each statement
-- sees whatever the ones before it waited for. The result is small, so that a node which stops
-- reading cannot keep this from committing.
--
-- This script runs again on an existing world whenever Schema.REVISION is raised. Nodes of 0.1.0
-- make their claims through the last three arguments, and later ones through sgs_claim_1.
CREATE OR REPLACE FUNCTION sgs_commit_1(
  alone boolean, me integer, batch bigint, now_millis bigint, transactions integer, doomed integer[],
  buckets integer[],
  keys bytea[], whole_keys bytea[], modes integer[], stamps bigint[],
  range_lows bytea[], range_highs bytea[], range_digests bytea[],
  hidden_ranges integer[], hidden_keys bytea[],
  needing integer[], needed integer[],
  write_keys integer[], write_by integer[], write_next integer[], write_stamps bigint[],
  write_values bytea[],
  logs integer[], positions integer, parcel_by integer[], parcel_logs integer[], parcels bytea[],
  starving integer[], starved_millis bigint, claimed bytea[])
RETURNS sgs_batches LANGUAGE plpgsql AS $$
DECLARE
  outcome sgs_batches;
  space integer := 'sgs_world'::regclass::oid::integer;
  bucket integer;
  places tid[];
  stale_checks integer[];
  is_stale boolean[];
  is_refused boolean[] := array_fill(false, ARRAY[transactions]);
  refusals integer[] := '{}';
  starving_since timestamptz :=
    CASE WHEN starved_millis > 0 THEN clock_timestamp() - starved_millis * interval '1 ms'
         ELSE 'infinity' END;
  forbidden bytea[];
  blocked integer[];
  base bigint := 0;
  own_head bigint;
  n integer;
BEGIN
  SELECT * INTO outcome FROM sgs_batches WHERE node = me FOR UPDATE;
  IF NOT FOUND THEN
    RAISE 'node % has lost its lease', me USING ERRCODE = 'SG001';
  ELSIF outcome.number = batch THEN
    RETURN outcome;
  ELSIF outcome.number <> batch - 1 THEN
    RAISE 'batch % of node % follows batch %', batch, me, outcome.number USING ERRCODE = 'SG002';
  END IF;

  -- A row's readers may pass a writer that waits for it, for ever. At the gate they queue.
  IF alone THEN
    PERFORM pg_advisory_xact_lock(space, -1);
  ELSE
    PERFORM pg_advisory_xact_lock_shared(space, -1);
  END IF;
  FOREACH bucket IN ARRAY buckets LOOP
    IF bucket < 0 THEN
      PERFORM pg_advisory_xact_lock(space, -bucket);
    ELSE
      PERFORM pg_advisory_xact_lock_shared(space, bucket);
    END IF;
  END LOOP;

  SELECT array_agg(coalesce(w.ctid, r.ctid)),
         array_agg(k.n) FILTER (WHERE k.stamp NOT IN (-1, coalesce(w.stamp, r.stamp, 0)))
  INTO places, stale_checks
  FROM (SELECT unnest(keys) AS key, unnest(modes) AS mode, unnest(stamps) AS stamp,
               generate_series(1, cardinality(keys)) AS n) k
  LEFT JOIN LATERAL (SELECT ctid, stamp FROM sgs_records
                     WHERE k.mode > 0 AND key = k.key FOR UPDATE) w ON true
  LEFT JOIN LATERAL (SELECT ctid, stamp FROM sgs_records
                     WHERE k.mode = 0 AND key = k.key FOR SHARE) r ON true;

  IF cardinality(range_lows) > 0 THEN
    SELECT stale_checks || array_agg(cardinality(keys) + g.n::integer) INTO stale_checks
    FROM unnest(range_lows, range_highs, range_digests) WITH ORDINALITY g (low, high, digest, n)
    WHERE g.digest <> (
      SELECT sha256(coalesce(
        string_agg(int8send(stamp) || int4send(length(key)) || key, '' ORDER BY key), ''))
      FROM sgs_range_1(g.low, g.high)
      WHERE int4send(g.n::integer) || key NOT IN (
        SELECT int4send(unnest(hidden_ranges)) || unnest(hidden_keys)));
  END IF;

  -- A node gives way to the claims that are older than its own.
  SELECT array_agg(p) INTO forbidden FROM sgs_claims c, unnest(c.prefixes) p
  WHERE c.node <> me AND c.expires > clock_timestamp() AND c.since < starving_since
    AND NOT EXISTS (SELECT FROM sgs_claims own WHERE own.node = me
                    AND own.expires > clock_timestamp() AND own.since <= c.since);
  IF forbidden IS NOT NULL THEN
    SELECT array_agg(DISTINCT w.by) INTO blocked
    FROM unnest(write_keys, write_by) w (key, by),
      unnest(ARRAY[keys[w.key], substr(keys[w.key], 1, 9), substr(keys[w.key], 1, 1)]) prefix
    WHERE (prefix IN (SELECT unnest(forbidden))) IS TRUE;
    doomed := doomed || blocked;
  END IF;

  IF stale_checks IS NOT NULL OR cardinality(doomed) > 0 THEN
    is_stale := array_fill(false, ARRAY[cardinality(keys) + cardinality(range_lows)]);
    FOREACH n IN ARRAY coalesce(stale_checks, '{}') LOOP
      is_stale[n] := true;
    END LOOP;
    FOREACH n IN ARRAY doomed LOOP
      is_refused[n] := true;
    END LOOP;
    FOR i IN 1 .. cardinality(needing) LOOP
      IF (CASE WHEN needed[i] < 0 THEN is_stale[-needed[i]] ELSE is_refused[needed[i]] END) THEN
        is_refused[needing[i]] := true;
      END IF;
    END LOOP;
    refusals := array_positions(is_refused, true);
    IF blocked IS NOT NULL THEN
      stale_checks := stale_checks
        || ARRAY(SELECT cardinality(keys) + cardinality(range_lows) + unnest(blocked));
    END IF;
  END IF;

  IF cardinality(write_keys) > 0 THEN
    WITH final AS MATERIALIZED (
      SELECT w.key, places[w.key] AS place, w.stamp, w.value,
             CASE WHEN modes[w.key] = 2 THEN me END AS node
      FROM (SELECT unnest(write_keys) AS key, unnest(write_by) AS by, unnest(write_next) AS next,
                   unnest(write_stamps) AS stamp, unnest(write_values) AS value) w
      WHERE NOT is_refused[w.by] AND (w.next = 0 OR is_refused[w.next])
    ), updated AS (
      UPDATE sgs_records r SET stamp = f.stamp, node = f.node, value = f.value FROM final f
      WHERE r.ctid = f.place AND f.place IS NOT NULL AND f.value IS NOT NULL
    ), deleted AS (
      DELETE FROM sgs_records r USING final f WHERE r.key = keys[f.key] AND f.value IS NULL
    )
    INSERT INTO sgs_records
    SELECT f.stamp, f.node, keys[f.key], whole_keys[f.key], f.value FROM final f
    WHERE f.place IS NULL AND f.value IS NOT NULL
    ON CONFLICT (key) DO UPDATE
      SET stamp = excluded.stamp, node = excluded.node, value = excluded.value;
  END IF;

  IF positions > 0 THEN
    SELECT coalesce(max(position), 0) INTO base
    FROM (SELECT position FROM sgs_log_heads WHERE node = ANY (logs) ORDER BY node FOR UPDATE) h;
  END IF;
  SELECT position INTO own_head FROM sgs_log_heads WHERE node = me;
  IF positions > 0 THEN
    -- A node that has been removed has no head, and gets nothing.
    WITH gathered AS MATERIALIZED (
      SELECT p.log, string_agg(p.items, '' ORDER BY p.n) AS items
      FROM unnest(parcel_by, parcel_logs, parcels) WITH ORDINALITY p (by, log, items, n)
      WHERE NOT is_refused[p.by] GROUP BY p.log
    ), advanced AS (
      UPDATE sgs_log_heads h SET position = base + positions FROM gathered g WHERE h.node = g.log
      RETURNING g.log, g.items
    )
    INSERT INTO sgs_log SELECT log, base + positions, base + 1, items FROM advanced;
  END IF;

  -- The claim of an older transaction of this node stands until that one is tried again.
  IF starving && refusals THEN
    INSERT INTO sgs_claims AS c
    VALUES (me, claimed, starving_since,
            clock_timestamp() + least(50 + starved_millis, 2000) * interval '1 ms')
    ON CONFLICT (node) DO UPDATE
      SET prefixes = excluded.prefixes, since = excluded.since, expires = excluded.expires
      WHERE c.expires < clock_timestamp() OR excluded.since < c.since + interval '20 ms';
  ELSIF starved_millis > 0 THEN
    DELETE FROM sgs_claims
    WHERE node = me AND (expires < clock_timestamp() OR starving_since < since + interval '20 ms');
  END IF;

  UPDATE sgs_batches
  SET number = batch, clock_millis = now_millis, refused = refusals,
      stale = coalesce(stale_checks, '{}'), first_position = base + 1, log_before = own_head
  WHERE node = me RETURNING * INTO outcome;
  RETURN outcome;
END $$;
