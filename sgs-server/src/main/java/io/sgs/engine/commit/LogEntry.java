package io.sgs.engine.commit;

import com.google.common.primitives.Bytes;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;

/**
 * What one transaction adds to the delivery log. Its items get consecutive positions, which follow
 * commit order.
 */
public final class LogEntry {
  private final List<byte[]> items = new ArrayList<>(2);
  private long firstPosition; // It is set before the transaction's effects run.

  /** Returns the item's index. */
  public int add(byte[] item) {
    items.add(item);
    return items.size() - 1;
  }

  /** Only effects may ask, since the positions are not known before. */
  public long positionOf(int index) {
    return firstPosition + index;
  }

  /** Gives the items their positions, and returns the position after the last. */
  public long placeAt(long position) {
    firstPosition = position;
    return position + items.size();
  }

  /** The entry is stored as its items end to end, under the position of the last. */
  Version toVersion() {
    return new Version(
        Key.of(Space.DELIVERY, positionOf(items.size() - 1)),
        items.size() == 1 ? items.get(0) : Bytes.concat(items.toArray(byte[][]::new)));
  }
}
