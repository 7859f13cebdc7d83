package io.sgs.engine.serial;

/** The transaction that an object is read in, which its references stay bound to. */
public interface ObjectSource {
  /**
   * Returns this transaction's copy of an object, or throws as {@link
   * io.sgs.app.ManagedReference#get} does.
   */
  Object get(long id);

  /** Hears of a reference in the object that is being read. This is only a hint. */
  default void sawReference(long id) {}

  /**
   * Marks the start or end of serialization, during which the game's {@code writeObject} hooks may
   * not use managers.
   */
  void setSerializing(boolean serializing);
}
