package io.sgs.records;

import io.sgs.app.ManagedObject;
import java.io.Serializable;

/** One key's value. Stored. */
final class StoredEntry implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  Object value;

  StoredEntry(Object value) {
    this.value = value;
  }
}
