package io.sgs.engine.txn;

import io.sgs.app.ManagedObject;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A managed object of the engine's own, such as a session. It never changes, and is stored as a tag
 * and its own encoding, so that the stored format does not depend on the engine's classes.
 */
public abstract class StoredRecord implements ManagedObject, Serializable {
  public static final byte SESSION_TAG = 0x40;
  public static final byte CHANNEL_TAG = 0x41;

  /** Lower tags are the serializer's. */
  public static final byte FIRST_TAG = 0x40;

  private static final long serialVersionUID = 1;

  public interface Reader {
    StoredRecord read(Transaction txn, long id, byte[] bytes);
  }

  private final long id;

  protected StoredRecord(long id) {
    this.id = id;
  }

  public final long id() {
    return id;
  }

  /** Called when the game removes it, before it is gone. */
  protected abstract void removing(Transaction txn);

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof StoredRecord that && id == that.id;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(id);
  }
}
