package io.sgs.records;

/**
 * Hears a mirror change. By the first call, all of the transaction has been applied to all mirrors.
 *
 * @param <V> the record that the mirror holds
 */
public interface MirrorListener<V> {
  /** A key has come into view, by a change or in a snapshot. */
  default void added(String key, V value) {}

  /** A key has another value. */
  default void changed(String key, V value, V previous) {}

  /** A key has gone out of view: it was removed, its map was unsubscribed, or the session ended. */
  default void removed(String key, V previous) {}

  /** The snapshots are complete. */
  default void ready() {}

  /** Comes last, once for each transaction that reached this mirror. */
  default void updated() {}
}
