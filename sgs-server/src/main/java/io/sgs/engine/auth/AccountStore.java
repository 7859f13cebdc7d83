package io.sgs.engine.auth;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one record for each name in the world's store. Calls block, and a write is durable when it
 * returns.
 */
public interface AccountStore {
  byte @Nullable [] get(String name);

  /**
   * Creates an account. Returns false and changes nothing if the name, or one that looks like it,
   * has a record.
   */
  boolean create(String name, byte[] record);

  /** Replaces the name's record only if it is still {@code expected}. */
  void replace(String name, byte[] expected, byte[] record);

  /** Changes the record of a name that has one. */
  void put(String name, byte[] record);

  /** Frees a name, and the names that look like it. */
  void remove(String name);

  /** Makes several calls, and those of the managers, one transaction. */
  <T extends @Nullable Object> T atomically(Supplier<T> calls);
}
