package io.sgs.engine.txn;

import io.sgs.app.ManagedObject;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Stores a game's listeners. A managed one is referenced and outlives its holder; a plain one is
 * boxed and deleted with it. A holder keeps a <em>handle</em>: the id, negated for a box.
 */
public final class Listeners {
  /** The handle of no listener. */
  public static final long NONE = 0;

  private Listeners() {}

  public static long store(Transaction txn, Object listener) {
    if (!(listener instanceof Serializable)) {
      throw new IllegalArgumentException(
          "The listener %s cannot be stored. Make it implement Serializable."
              .formatted(listener.getClass().getName()));
    }
    return listener instanceof ManagedObject
        ? txn.objects().idOf(listener)
        : -txn.objects().box(listener);
  }

  /** Returns null if there is none, or the game has removed it. */
  public static <T> @Nullable T find(Transaction txn, long handle, Class<T> type) {
    T listener = handle == NONE ? null : type.cast(txn.objects().find(Math.abs(handle)));
    txn.runs(listener);
    return listener;
  }

  public static void drop(Transaction txn, long handle) {
    if (handle < 0) {
      txn.objects().delete(-handle);
    }
  }
}
