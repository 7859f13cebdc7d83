package io.sgs.engine.task;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * One entry of the index: when a task next runs, how it repeats, and for whom.
 *
 * @param key the clock as its space, then the due time in milliseconds, then the id of the task's
 *     box
 */
@SuppressWarnings("ArrayRecordComponent") // Timers are never compared.
record Timer(Key key, byte[] bytes) {
  /** The codes are part of the stored format. */
  static final byte ONCE = 0;

  static final byte CATCHING_UP = 1;
  static final byte SKIPPING = 2;

  /** Later than this is never, and sums of two such times cannot overflow. */
  private static final long MAX_MILLIS = Long.MAX_VALUE / 4;

  private static final int HEADER_BYTES = 1 + Long.BYTES;

  static Timer create(
      Transaction txn,
      Space clock,
      long dueMillis,
      long boxId,
      byte repeat,
      long periodMillis,
      Owner owner) {
    return new Timer(
        Key.of(clock, clamp(dueMillis), boxId),
        owner.toRecord(txn, HEADER_BYTES).put(repeat).putLong(clamp(periodMillis)).array());
  }

  static Timer read(Version stored) {
    return stored.parse(
        bytes -> {
          var timer = new Timer(stored.key(), bytes);
          timer.owner().name();
          Objects.checkIndex(timer.periodMillis(), MAX_MILLIS + 1);
          return timer;
        });
  }

  static long clamp(long millis) {
    return Math.max(0, Math.min(MAX_MILLIS, millis));
  }

  /** The first of {@code first + n * period} that is after {@code now}. */
  static long slotAfter(long nowMillis, long firstMillis, long periodMillis) {
    if (periodMillis == 0 || firstMillis > nowMillis) {
      return Math.max(firstMillis, nowMillis);
    }
    return firstMillis + ((nowMillis - firstMillis) / periodMillis + 1) * periodMillis;
  }

  long dueMillis() {
    return key.number();
  }

  long boxId() {
    return key.second();
  }

  boolean repeats() {
    return bytes[0] != ONCE;
  }

  long periodMillis() {
    return ByteBuffer.wrap(bytes).getLong(1);
  }

  Owner owner() {
    return Owner.decode(bytes, HEADER_BYTES);
  }

  Timer next(long nowMillis) {
    long due = dueMillis() + periodMillis();
    if (bytes[0] == SKIPPING) {
      due = slotAfter(nowMillis, due, periodMillis());
    }
    return new Timer(Key.of(key.space(), clamp(due), boxId()), bytes);
  }
}
