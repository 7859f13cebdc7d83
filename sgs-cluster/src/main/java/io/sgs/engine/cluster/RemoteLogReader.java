package io.sgs.engine.cluster;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.session.Output;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;

/**
 * Reads what other nodes add to this node's log. The writer owns it, so that their deliveries run
 * like effects, each in its place among this node's own batches.
 */
public final class RemoteLogReader {
  /** A wake-up may be lost with its connection. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final long WAIT_FOR_ROOM_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private final SharedStore store;
  private final Clock clock;
  private final ObjLongConsumer<Output> dispatch;
  private final BooleanSupplier hasRoom;
  private long position;
  private long pollDueNanos;
  private volatile boolean notified;

  /**
   * @param dispatch is given each item and its position
   * @param hasRoom must turn true by itself if nothing more is read
   */
  public RemoteLogReader(
      SharedStore store,
      Clock clock,
      ObjLongConsumer<Output> dispatch,
      BooleanSupplier hasRoom,
      Signal writer) {
    this.store = store;
    this.clock = clock;
    this.dispatch = dispatch;
    this.hasRoom = hasRoom;
    this.pollDueNanos = clock.nanoTime();
    store.onLogGrowth(
        () -> {
          notified = true;
          writer.wake();
        });
  }

  /** Call it while no batch is on its way. Returns the nanoseconds until the next call is due. */
  long poll() {
    long now = clock.nanoTime();
    if (notified || now - pollDueNanos >= 0) {
      if (!hasRoom.getAsBoolean()) {
        return WAIT_FOR_ROOM_NANOS;
      }
      notified = false;
      boolean mayBeMore = readPage(Long.MAX_VALUE);
      pollDueNanos = mayBeMore ? now : now + POLL_NANOS;
    }
    return pollDueNanos - now;
  }

  boolean hasRead(long through) {
    return position >= through;
  }

  /** Reads one page, and returns the nanoseconds until the next is due. */
  long readTowards(long through) {
    if (!hasRoom.getAsBoolean()) {
      return WAIT_FOR_ROOM_NANOS;
    }
    if (!readPage(through)) {
      position = through;
    }
    return 0;
  }

  /** Passes over what this node has added itself. */
  void skipTo(long own) {
    position = Math.max(position, own);
  }

  private boolean readPage(long through) {
    SharedStore.Page page = store.readLog(position, through);
    if (page.records().isEmpty()) {
      return false;
    }
    page.records()
        .forEach(
            stored -> dispatch.accept(ClusterOutputs.decode(stored.item()), stored.position()));
    position = page.edge();
    return true;
  }
}
