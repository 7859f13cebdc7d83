package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;

/**
 * What a session's {@code disconnected} call needs. It outlives the session's object, which the
 * game may remove, and is how a boot finds the sessions that were cut off.
 */
record LoginRecord(long sessionId, long listener, Owner owner) {
  static void write(Transaction txn, long sessionId, long listener, Owner owner) {
    txn.attempt()
        .write(
            Key.of(Space.LOGIN, sessionId),
            owner.toRecord(txn, Long.BYTES).putLong(listener).array());
  }

  static void delete(Transaction txn, long sessionId) {
    txn.attempt().write(Key.of(Space.LOGIN, sessionId), null);
  }

  static LoginRecord decode(Version stored) {
    byte[] bytes = requireNonNull(stored.bytes());
    return new LoginRecord(
        stored.key().number(), ByteBuffer.wrap(bytes).getLong(), Owner.decode(bytes, Long.BYTES));
  }
}
