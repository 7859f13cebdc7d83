package io.sgs.engine.job;

import com.google.common.hash.Hashing;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;

/**
 * One entry of the index. All of this is part of the stored format.
 *
 * @param key 16 bits of the queue's hash and 46 of the due time, then the id of the job's box
 * @param bytes the idempotency key, the number of failures, then the owner
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
record JobEntry(Key key, byte[] bytes) {
  private static final int QUEUE_MASK = 0xffff;
  private static final int TIME_BITS = 46;
  private static final int FAILURES_AT = 2 * Long.BYTES;
  private static final int HEADER_BYTES = FAILURES_AT + Integer.BYTES;

  static JobEntry create(Transaction txn, int queue, long dueMillis, long boxId, UUID id) {
    byte[] bytes = txn.origin().owner().toRecord(txn, HEADER_BYTES).array();
    ByteBuffer.wrap(bytes)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .putInt(0);
    return new JobEntry(keyOf(queue, dueMillis, boxId), bytes);
  }

  static JobEntry read(Version stored) {
    return stored.parse(
        bytes -> {
          var entry = new JobEntry(stored.key(), bytes);
          entry.owner().name();
          Objects.checkIndex(entry.failures(), Integer.MAX_VALUE);
          return entry;
        });
  }

  /** Names that collide share a queue, which bounds the number of queues. */
  static int queueNumber(String name) {
    return Hashing.murmur3_32_fixed().hashUnencodedChars(name).asInt() & QUEUE_MASK;
  }

  static int queueOf(Key key) {
    return (int) (key.number() >> TIME_BITS);
  }

  static long dueMillisOf(Key key) {
    return key.number() & ((1L << TIME_BITS) - 1);
  }

  /** The least key above all of a queue's. */
  static Key endOf(int queue) {
    return Key.of(Space.JOB, (queue + 1L) << TIME_BITS);
  }

  private static Key keyOf(int queue, long dueMillis, long boxId) {
    return Key.of(Space.JOB, ((long) queue << TIME_BITS) | dueMillis, boxId);
  }

  long boxId() {
    return key.second();
  }

  String idempotencyKey() {
    ByteBuffer record = ByteBuffer.wrap(bytes);
    return new UUID(record.getLong(), record.getLong()).toString();
  }

  int failures() {
    return ByteBuffer.wrap(bytes).getInt(FAILURES_AT);
  }

  Owner owner() {
    return Owner.decode(bytes, HEADER_BYTES);
  }

  /** The next attempt's entry, which never has this one's key. */
  JobEntry afterFailure(long dueMillis) {
    return new JobEntry(
        keyOf(queueOf(key), Math.max(dueMillis, dueMillisOf(key) + 1), boxId()),
        ByteBuffer.wrap(bytes.clone()).putInt(FAILURES_AT, failures() + 1).array());
  }
}
