package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What one transaction adds to the delivery log. Its items get consecutive positions as it commits,
 * so positions follow commit order. It is stored under the last of them.
 */
public final class LogEntry {
  private ByteBuffer items = ByteBuffer.allocate(0);
  private int count;
  private long firstPosition; // set under the commit lock

  /** The index that the next item will have. */
  public int size() {
    return count;
  }

  /** Returns where to write one more item, of exactly {@code bytes}. */
  public ByteBuffer add(int bytes) {
    if (items.remaining() < bytes) {
      int capacity = Math.max(Math.addExact(items.position(), bytes), items.capacity() * 2);
      items = ByteBuffer.allocate(capacity).put(items.flip());
    }
    count++;
    return items;
  }

  /** Known only once the transaction has committed. */
  public long positionOf(int index) {
    return firstPosition + index;
  }

  Version placeAfter(long position) {
    firstPosition = position + 1;
    byte[] bytes =
        items.hasRemaining() ? Arrays.copyOf(items.array(), items.position()) : items.array();
    return new Version(Key.of(Space.DELIVERY, position + count), bytes);
  }
}
