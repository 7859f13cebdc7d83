package io.sgs.perf.baseline;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A baseline's end of one connection. Any thread may append frames. They gather in one buffer,
 * which is written once the appending thread has handled its batch of input.
 */
public abstract class Peer implements Frames.Sink {
  private static final byte[] RECONNECT_KEY = new byte[16];

  private final World world;

  // Owned by the thread that reads this connection.
  private @Nullable String name;
  private @Nullable Object state;

  /** Guarded by this. */
  private @Nullable ByteBuf unsent;

  Peer(World world) {
    this.world = world;
  }

  abstract ByteBuf newBuffer();

  /** Arranges for {@link #takeUnsent} to be written. Called with the lock held. */
  abstract void flushLater();

  /** Closes after writing what is unsent. */
  public abstract void close();

  /** Runs an action at a fixed rate, and flushes what it sends. */
  public abstract Future<?> every(long delayMillis, long periodMillis, Runnable action);

  public final String name() {
    return requireNonNull(name);
  }

  public final @Nullable Object state() {
    return state;
  }

  public final void setState(Object state) {
    this.state = state;
  }

  /** Borrows {@code body}. */
  public final synchronized void send(int opcode, ByteBuf body, int at, int length) {
    Frames.begin(output(), opcode, length).writeBytes(body, at, length);
  }

  /** Takes {@code body}. */
  public final void send(int opcode, ByteBuf body) {
    send(opcode, body, body.readerIndex(), body.readableBytes());
    body.release();
  }

  /** The buffer for the next frame. Hold this peer's lock until the frame is whole. */
  public final ByteBuf output() {
    if (unsent == null) {
      unsent = newBuffer();
      flushLater();
    }
    return unsent;
  }

  final synchronized @Nullable ByteBuf takeUnsent() {
    ByteBuf taken = unsent;
    unsent = null;
    return taken;
  }

  @Override
  public final void frame(int opcode, ByteBuf in, int at, int length) {
    if (name == null && opcode == Frames.LOGIN) {
      name = Frames.decode(in, at + 1);
      synchronized (this) {
        Frames.begin(output(), Frames.ACCEPTED, RECONNECT_KEY.length).writeBytes(RECONNECT_KEY);
      }
      world.sessions().incrementAndGet();
      world.rules().loggedIn(this);
    } else if (name != null && opcode == Frames.MESSAGE) {
      world.rules().message(this, in, at, length);
    } else if (name != null && opcode == Frames.CHANNEL_MESSAGE) {
      world.rules().channelMessage(this, in, at, length);
    } else if (name == null || opcode != Frames.ROOM) {
      // A room's packet has been read, which is all that a baseline does with one.
      if (opcode == Frames.LOGOUT) {
        send(Frames.LOGGED_OUT, in, at, 0);
      }
      close();
    }
  }

  final void closed() {
    if (name != null) {
      world.sessions().decrementAndGet();
      world.rules().disconnected(this);
    }
  }

  /** What the peers of one server share. */
  record World(Rules rules, AtomicInteger sessions) {
    World(Rules rules) {
      this(rules, new AtomicInteger());
    }
  }
}
