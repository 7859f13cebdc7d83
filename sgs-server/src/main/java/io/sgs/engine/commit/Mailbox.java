package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.SharedStore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Reads what other nodes add to this node's log. The writer owns it, so that their deliveries run
 * like effects, each in its place among this node's own batches.
 */
public final class Mailbox {
  /** A wake-up may be lost with its connection. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final long WAIT_FOR_ROOM_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  final SharedStore store;
  private final Clock clock;
  private final Consumer<SharedStore.Mail> reader;
  private final BooleanSupplier hasRoom;

  private long position;
  private long pollDueNanos;
  private volatile boolean knocked;

  /** {@code hasRoom} must turn true by itself if nothing more is read. */
  public Mailbox(
      SharedStore store, Clock clock, Consumer<SharedStore.Mail> reader, BooleanSupplier hasRoom) {
    this.store = store;
    this.clock = clock;
    this.reader = reader;
    this.hasRoom = hasRoom;
    this.pollDueNanos = clock.nanoTime();
  }

  void readBy(Signal writer) {
    store.onMail(
        () -> {
          knocked = true;
          writer.wake();
        });
  }

  /** Call it while no batch is on its way. Returns the nanoseconds until the next call is due. */
  long poll() {
    long now = clock.nanoTime();
    if (knocked || now - pollDueNanos >= 0) {
      if (!hasRoom.getAsBoolean()) {
        return WAIT_FOR_ROOM_NANOS;
      }
      knocked = false;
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
    SharedStore.Page page = store.firstMail(position, through);
    if (page.mail().isEmpty()) {
      return false;
    }
    page.mail().forEach(reader);
    position = page.edge();
    return true;
  }
}
