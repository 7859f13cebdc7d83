package io.sgs.engine.commit;

import io.sgs.engine.runtime.Signal;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes of committed work that has not left the engine: batches, pinned versions, and
 * messages on their way to an event loop. While it is full, no new attempt starts. Thread-safe.
 */
public final class Backlog {
  private final long limitBytes;
  private final Signal onRoom;
  private final AtomicLong bytes = new AtomicLong();

  public Backlog(long limitBytes, Signal onRoom) {
    this.limitBytes = limitBytes;
    this.onRoom = onRoom;
  }

  public long limitBytes() {
    return limitBytes;
  }

  public long bytes() {
    return bytes.get();
  }

  public boolean isFull() {
    return bytes.get() > limitBytes;
  }

  public void add(long count) {
    bytes.addAndGet(count);
  }

  public void remove(long count) {
    long left = bytes.addAndGet(-count);
    if (left <= limitBytes && left + count > limitBytes) {
      onRoom.wake();
    }
  }
}
