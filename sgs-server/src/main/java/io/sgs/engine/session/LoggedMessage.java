package io.sgs.engine.session;

import io.sgs.engine.outbox.Outbound;
import io.sgs.protocol.SessionLink;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** A reliable message with its place in the log. All its recipients share the one instance. */
public final class LoggedMessage implements Outbound {
  private static final int OVERHEAD_BYTES = 80;
  private static final int REFERENCE_BYTES = 8;
  private static final AtomicIntegerFieldUpdater<LoggedMessage> HOLDERS =
      AtomicIntegerFieldUpdater.newUpdater(LoggedMessage.class, "holders");

  private final long position;
  private final Outbound message;
  private final long madeNanos;
  private final boolean recovered;

  @SuppressWarnings("unused") // Used through HOLDERS.
  private volatile int holders;

  LoggedMessage(long position, Outbound message, long madeNanos, boolean recovered) {
    this.recovered = recovered;
    this.position = position;
    this.message = message;
    this.madeNanos = madeNanos;
  }

  public long position() {
    return position;
  }

  @Override
  public void writeTo(SessionLink link) {
    message.writeTo(link);
  }

  @Override
  public int payloadBytes() {
    return message.payloadBytes();
  }

  @Override
  public boolean isShared() {
    return message.isShared();
  }

  /** Whether it was read back from a stored log, so that its client may well have it. */
  boolean isRecovered() {
    return recovered;
  }

  long madeNanos() {
    return madeNanos;
  }

  int heapBytes() {
    return OVERHEAD_BYTES + payloadBytes();
  }

  /** Returns the memory that one more holder adds. */
  int hold() {
    return REFERENCE_BYTES + (HOLDERS.getAndIncrement(this) == 0 ? heapBytes() : 0);
  }

  /** Returns the memory that one holder fewer frees. */
  int letGo() {
    return REFERENCE_BYTES + (HOLDERS.decrementAndGet(this) == 0 ? heapBytes() : 0);
  }
}
