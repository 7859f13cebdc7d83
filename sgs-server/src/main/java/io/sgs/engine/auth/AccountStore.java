package io.sgs.engine.auth;

import org.jspecify.annotations.Nullable;

/** A record per name, in the world's store. Calls block, and a write is durable on return. */
public interface AccountStore {
  byte @Nullable [] get(String name);

  /** Returns false, having changed nothing, if the name or one that looks like it has a record. */
  boolean create(String name, byte[] record);

  /** Changes nothing unless the name's record is still {@code expected}. */
  void replace(String name, byte[] expected, byte[] record);

  /** Changes the record of a name that has one. */
  void put(String name, byte[] record);
}
