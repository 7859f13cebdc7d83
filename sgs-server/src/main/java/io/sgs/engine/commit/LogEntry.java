package io.sgs.engine.commit;

import com.google.common.primitives.Bytes;
import io.sgs.engine.store.StoreTransaction;
import java.util.ArrayList;
import java.util.List;

/**
 * What one transaction adds to the delivery log. Its items get consecutive positions, which follow
 * commit order. A single node gives them as it commits, and stores the entry under the last. A
 * shared store gives them with its answer.
 */
public final class LogEntry {
  private final List<StoreTransaction.Parcel> parcels = new ArrayList<>(2);
  private long firstPosition; // set before the entry's effects run

  /** Returns the item's index. */
  public int add(byte[] item, int[] nodes) {
    parcels.add(new StoreTransaction.Parcel(item, nodes));
    return parcels.size() - 1;
  }

  /** Known only to effects. */
  public long positionOf(int index) {
    return firstPosition + index;
  }

  List<StoreTransaction.Parcel> parcels() {
    return parcels;
  }

  /** Returns the position after its last. */
  long placeAt(long position) {
    firstPosition = position;
    return position + parcels.size();
  }

  /** Its items, end to end. */
  byte[] bytes() {
    return parcels.size() == 1
        ? parcels.get(0).item()
        : Bytes.concat(parcels.stream().map(StoreTransaction.Parcel::item).toArray(byte[][]::new));
  }
}
