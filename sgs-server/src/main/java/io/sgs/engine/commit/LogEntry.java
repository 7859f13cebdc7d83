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
  /** Transactions share a record up to this size, as the store charges more for keys than bytes. */
  private static final int RECORD_BYTES = 16 << 10;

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

  /**
   * Gives a batch's items their positions, and adds their records to {@code writes}. A record is a
   * run of items end to end, under the position of the last. Returns the position after the last
   * item.
   */
  static long store(List<Attempt> batch, long position, List<Version> writes) {
    var run = new ArrayList<byte[]>();
    int runBytes = 0;
    long next = position;
    for (int i = 0; i < batch.size(); i++) {
      LogEntry entry = batch.get(i).logEntryOrNull();
      if (entry != null) {
        next = entry.placeAt(next);
        for (byte[] item : entry.items) {
          run.add(item);
          runBytes += item.length;
        }
      }
      if (runBytes >= RECORD_BYTES || (runBytes > 0 && i == batch.size() - 1)) {
        byte[] record = Bytes.concat(run.toArray(byte[][]::new));
        writes.add(new Version(Key.of(Space.DELIVERY, next - 1), record));
        run.clear();
        runBytes = 0;
      }
    }
    return next;
  }
}
