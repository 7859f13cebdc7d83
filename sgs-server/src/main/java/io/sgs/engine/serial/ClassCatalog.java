package io.sgs.engine.serial;

import org.jspecify.annotations.Nullable;

/**
 * The store's list of class descriptions. Entries are immutable, and durable before they are
 * returned.
 */
public interface ClassCatalog {
  /**
   * Returns the positive id of these exact bytes, adding them if they are new. It may block on a
   * sync.
   */
  int idOf(byte[] description);

  byte @Nullable [] description(int id);
}
