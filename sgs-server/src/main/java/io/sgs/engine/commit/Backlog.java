package io.sgs.engine.commit;

import io.sgs.engine.runtime.Signal;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes of committed work that has not left the engine: batches, the overlay, and
 * messages on their way to an event loop. While it is full, no new attempt starts.
 */
public final class Backlog {
  private final long limitBytes;
  private final AtomicLong bytes = new AtomicLong();
  private volatile Signal onRoom = Signal.NONE;

  public Backlog(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  public void onRoom(Signal signal) {
    onRoom = signal;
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
