package io.sgs.engine.session;

import com.google.common.primitives.Longs;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a later boot needs to resume a session. It goes when the session ends. The count of handled
 * messages has a key of its own, so that a message can write it without reading anything.
 *
 * @param generation that of the oldest key that is still good
 * @param droppedAtMillis the application time at which the link went, or {@link #LINKED}
 * @param ceiling where the log ended at the first boot since the link went. A client that claims
 *     more has seen a world that was since restored from a backup.
 */
public record ResumeRecord(ResumeKeys keys, long generation, long droppedAtMillis, long ceiling) {
  private static final long LINKED = -1;
  private static final long NO_CEILING = Long.MAX_VALUE;

  static ResumeRecord withNewKeys() {
    return new ResumeRecord(ResumeKeys.random(), 0, LINKED, NO_CEILING);
  }

  public static @Nullable ResumeRecord read(Transaction txn, long sessionId) {
    byte[] bytes = txn.attempt().read(Key.of(Space.RESUME, sessionId));
    return bytes == null ? null : decode(bytes);
  }

  public static ResumeRecord decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new ResumeRecord(
        new ResumeKeys(in.getLong(), in.getLong()), in.getLong(), in.getLong(), in.getLong());
  }

  void write(Transaction txn, long sessionId) {
    ByteBuffer out = ByteBuffer.allocate(5 * Long.BYTES).putLong(keys.high()).putLong(keys.low());
    out.putLong(generation).putLong(droppedAtMillis).putLong(ceiling);
    txn.attempt().write(Key.of(Space.RESUME, sessionId), out.array());
  }

  public static long readHandled(Store store, long sessionId) {
    Version stored = store.read(Key.of(Space.HANDLED, sessionId));
    return stored.isPresent() ? stored.parse(Longs::fromByteArray) : 0;
  }

  static void writeHandled(Transaction txn, long sessionId, long count) {
    txn.attempt().write(Key.of(Space.HANDLED, sessionId), Longs.toByteArray(count));
  }

  static void delete(Transaction txn, long sessionId) {
    txn.attempt().write(Key.of(Space.RESUME, sessionId), null);
    txn.attempt().write(Key.of(Space.HANDLED, sessionId), null);
  }

  /** The oldest key that is still good, or the one that is {@code ahead} generations later. */
  byte[] key(long sessionId, int ahead) {
    return keys.key(sessionId, generation + ahead);
  }

  public boolean accepts(byte[] key) {
    return generationOf(key) != ResumeKeys.NO_GENERATION;
  }

  long generationOf(byte[] key) {
    return keys.generationOf(key, generation);
  }

  public boolean isDropped() {
    return droppedAtMillis != LINKED;
  }

  ResumeRecord droppedAt(long millis) {
    return isDropped() ? this : new ResumeRecord(keys, generation, millis, ceiling);
  }

  ResumeRecord withCeilingAtMost(long position) {
    return new ResumeRecord(keys, generation, droppedAtMillis, Math.min(ceiling, position));
  }

  ResumeRecord linkedWith(long oldestGeneration) {
    return new ResumeRecord(keys, oldestGeneration, LINKED, NO_CEILING);
  }
}
