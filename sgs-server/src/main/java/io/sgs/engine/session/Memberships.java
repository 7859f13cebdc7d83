package io.sgs.engine.session;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The stored members of channels: one record each, and its entry in the index by session. */
public final class Memberships {
  private static final byte[] PRESENT = {};
  private static final byte[] RESUMABLE = {1};

  private Memberships() {}

  static boolean contains(Transaction txn, long channelId, long sessionId) {
    return txn.attempt().read(Key.of(Space.MEMBER, channelId, sessionId)) != null;
  }

  static boolean containsResumable(Transaction txn, long channelId, long sessionId) {
    return Arrays.equals(txn.attempt().read(Key.of(Space.MEMBER, channelId, sessionId)), RESUMABLE);
  }

  static void add(Transaction txn, long channelId, SessionObject session) {
    write(txn, channelId, session.id(), session.isResumable() ? RESUMABLE : PRESENT);
  }

  static void remove(Transaction txn, long channelId, long sessionId) {
    write(txn, channelId, sessionId, null);
  }

  static long[] sessionsIn(Transaction txn, long channelId, int limit) {
    return list(txn, Space.MEMBER, channelId, limit);
  }

  public static long[] channelsOf(Transaction txn, long sessionId) {
    return list(txn, Space.MEMBERSHIP, sessionId, Integer.MAX_VALUE);
  }

  private static void write(
      Transaction txn, long channelId, long sessionId, byte @Nullable [] bytes) {
    txn.attempt().write(Key.of(Space.MEMBER, channelId, sessionId), bytes);
    txn.attempt().write(Key.of(Space.MEMBERSHIP, sessionId, channelId), bytes);
  }

  private static long[] list(Transaction txn, Space space, long id, int limit) {
    return txn.attempt().scan(KeyRange.under(space, id), limit).stream()
        .mapToLong(record -> record.key().second())
        .toArray();
  }
}
