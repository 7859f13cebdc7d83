package io.sgs.engine.schedule;

import io.sgs.engine.commit.EventKind;
import io.sgs.engine.txn.Transaction;

/** Watches the engine work, for its operator. No method may block or throw. */
public interface Observer {
  Observer NONE = new Observer() {};

  /** Its writes are known, and it is about to be validated. Called by its worker. */
  default void committing(Transaction txn) {}

  default void committed(Transaction txn, EventKind kind) {}

  /** Called by its worker, once it has ended. */
  default void aborted(Transaction txn, Throwable failure) {}

  /** The store has written a batch. Called by the writer. */
  default void synced(long nanos) {}
}
