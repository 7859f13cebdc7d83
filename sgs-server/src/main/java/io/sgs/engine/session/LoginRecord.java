package io.sgs.engine.session;

import io.sgs.app.ObjectIOException;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a session's {@code disconnected} call needs. It outlives the session's object, which the
 * game may remove, and is how a boot, or another node, finds the sessions that were cut off.
 */
public record LoginRecord(long sessionId, long listener, Home home, Owner owner) {
  private static final int OWNER_AT = Long.BYTES + Home.BYTES;

  public static @Nullable LoginRecord read(Transaction txn, long sessionId) {
    byte[] bytes = txn.attempt().read(Key.of(Space.LOGIN, sessionId));
    return bytes == null ? null : decode(sessionId, bytes);
  }

  public static LoginRecord decode(Version stored) {
    return stored.parse(
        bytes -> {
          LoginRecord record = decode(stored.key().number(), bytes);
          record.owner.name();
          return record;
        });
  }

  private static LoginRecord decode(long sessionId, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new LoginRecord(sessionId, in.getLong(), Home.read(in), Owner.decode(bytes, OWNER_AT));
  }

  public void write(Transaction txn) {
    byte[] bytes = owner.toRecord(txn, OWNER_AT).putLong(listener).array();
    home.writeTo(ByteBuffer.wrap(bytes).position(Long.BYTES));
    txn.attempt().write(Key.of(Space.LOGIN, sessionId), bytes);
  }

  static void delete(Transaction txn, long sessionId) {
    txn.attempt().write(Key.of(Space.LOGIN, sessionId), null);
  }

  /**
   * A deploy may have removed the identity's class, and its session must be cleared up all the
   * same.
   */
  public Identity identity(Transaction txn) {
    try {
      return owner.identity(txn);
    } catch (ObjectIOException unreadable) {
      return new IdentityImpl(owner.name());
    }
  }
}
