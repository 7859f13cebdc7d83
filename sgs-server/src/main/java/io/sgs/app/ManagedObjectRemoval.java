package io.sgs.app;

/** A managed object that has parts of its own to remove. */
public interface ManagedObjectRemoval extends ManagedObject {
  /** Called by {@link DataManager#removeObject} first. If it throws, the object stays. */
  void removingObject();
}
