package io.sgs.engine.boot;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;

/**
 * The stored owner of a singleton service: a node's number, and then the epoch. Release 0.1.0 keeps
 * the records of this space without reading those that it does not know.
 */
record SingletonOwner(int node, long epoch) {
  /** A service that has never had an owner has epoch 0. */
  static SingletonOwner of(Transaction txn, String service) {
    byte[] stored = txn.attempt().read(keyOf(service));
    if (stored == null) {
      return new SingletonOwner(0, 0);
    }
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    return new SingletonOwner(bytes.getInt(), bytes.getLong());
  }

  void store(Transaction txn, String service) {
    var bytes = ByteBuffer.allocate(Integer.BYTES + Long.BYTES).putInt(node).putLong(epoch);
    txn.attempt().write(keyOf(service), bytes.array());
  }

  private static Key keyOf(String service) {
    return Key.named(Space.UPGRADE, "singleton " + service);
  }
}
