package io.sgs.tables;

import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** The one copy of a row, to which the key and every index refer. Stored. */
final class StoredRow implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  final String key;
  Record value;

  /**
   * The row's entry in each index, by the index's id. Entries are remembered and not worked out
   * again, because a later build's constructor may give the record other values as it loads.
   */
  final Map<Long, String> entries = new HashMap<>();

  StoredRow(String key, Record value) {
    this.key = key;
    this.value = value;
  }
}
