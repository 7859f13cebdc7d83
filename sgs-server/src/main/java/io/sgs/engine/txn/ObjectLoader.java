package io.sgs.engine.txn;

import io.sgs.engine.serial.Serializer;

/** Turns a stored object into a transaction's own copy. Any worker may call it. */
public interface ObjectLoader {
  ObjectLoader PLAIN = (txn, id, bytes) -> txn.serializer().read(bytes, txn);

  Serializer.Loaded load(Transaction txn, long id, byte[] bytes);

  /** The transaction's writes are known. Throwing fails its attempt. */
  default void checkWrites(Transaction txn) {}
}
