package io.sgs.simulation.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.seed.Dice;

/** One direction of a connection. Bytes arrive in order, in pieces of any size, or not at all. */
public final class Pipe {
  private final Clock clock;
  private final Dice dice;
  private final int windowBytes;
  private final ByteBuf inFlight = Unpooled.buffer();
  private long stalledUntilNanos;
  private boolean ended;
  private boolean reset;
  Signal reader = Signal.NONE;
  Signal writer = Signal.NONE;

  Pipe(Clock clock, Dice dice, int windowBytes) {
    this.clock = clock;
    this.dice = dice;
    this.windowBytes = windowBytes;
  }

  /** Takes no notice of the window, which a writer that cannot wait may overfill. */
  public void write(byte[] bytes) {
    if (!ended) {
      inFlight.writeBytes(bytes);
      reader.wake();
    }
  }

  /** Returns some of what has arrived, which may be nothing. */
  public byte[] read() {
    int arrived = isStalled() ? 0 : inFlight.readableBytes();
    byte[] piece = new byte[arrived > 0 && dice.chance(0.25) ? dice.between(1, arrived) : arrived];
    if (piece.length > 0) {
      inFlight.readBytes(piece).discardSomeReadBytes();
      writer.wake();
    }
    return piece;
  }

  public boolean isExhausted() {
    return ended && !inFlight.isReadable() && !isStalled();
  }

  /** When its reader should look again, unless it is woken sooner. */
  public long nanosUntilNews() {
    return ended || inFlight.isReadable()
        ? Math.max(0, stalledUntilNanos - clock.nanoTime())
        : Stage.IDLE;
  }

  int room() {
    return Math.max(0, windowBytes - inFlight.readableBytes());
  }

  boolean hasBytesInFlight() {
    return inFlight.isReadable();
  }

  boolean isReset() {
    return reset;
  }

  void stall(long nanos) {
    stalledUntilNanos = Math.max(stalledUntilNanos, clock.nanoTime() + nanos);
  }

  void end() {
    ended = true;
    reader.wake();
  }

  /** Loses what is in flight from any byte on, and ends. */
  void truncate() {
    inFlight.writerIndex(dice.between(inFlight.readerIndex(), inFlight.writerIndex()));
    end();
  }

  /** As {@link #truncate}, and its writer's next write fails. */
  void reset() {
    truncate();
    reset = true;
    writer.wake();
  }

  private boolean isStalled() {
    return clock.nanoTime() < stalledUntilNanos;
  }
}
