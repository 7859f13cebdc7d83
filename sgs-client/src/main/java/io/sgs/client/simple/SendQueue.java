package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.Frames;
import io.sgs.wire.Opcodes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Whether a session may send, and what it has sent that the socket has not taken.
 *
 * <p>Every thread appends to one buffer under one lock, and the loop writes that buffer whole. So
 * messages leave in the order of the calls, even when some are made on the loop and some off it,
 * and a burst costs one system call. One buffer is in flight at a time; the next grows behind it,
 * which keeps a slow server's backlog in one piece and the limit honest.
 */
final class SendQueue {
  static final int LIMIT_BYTES = 8 << 20;

  enum State {
    CONNECTING,
    LOGGING_IN,
    OPEN,
    SUSPENDED,
    OVER
  }

  private final EventLoop loop;

  // Written under the lock.
  private volatile State state = State.CONNECTING;

  // Guarded by this.
  private @Nullable Channel channel;
  private @Nullable ByteBuf queued;
  private int inFlightBytes;
  private boolean loggingOut;

  SendQueue(EventLoop loop) {
    this.loop = loop;
  }

  static IllegalStateException notConnected() {
    return new IllegalStateException("This client is not connected. Log in first.");
  }

  State state() {
    return state;
  }

  boolean isConnected() {
    State now = state;
    return now != State.CONNECTING && now != State.OVER;
  }

  synchronized void message(ByteBuffer message) throws IOException {
    int bytes = requireFits(message, Frames.MAX_BODY_BYTES);
    if (admit(Frames.HEADER_BYTES + bytes)) {
      copy(message, Frames.writeHeader(queue(), Opcodes.MESSAGE, bytes));
    }
  }

  synchronized void channelMessage(long channelId, ByteBuffer message) throws IOException {
    int bytes = requireFits(message, Frames.MAX_BODY_BYTES - 2 - ChannelIds.size(channelId));
    if (admit(Frames.MAX_OVERHEAD_BYTES + bytes)) {
      copy(message, Frames.writeChannelHeader(queue(), channelId, bytes));
    }
  }

  private static int requireFits(ByteBuffer message, int limitBytes) {
    if (message.remaining() > limitBytes) {
      throw new IllegalArgumentException(
          "The message has %d bytes, over the limit of %d. Send less at a time."
              .formatted(message.remaining(), limitBytes));
    }
    return message.remaining();
  }

  /** False for a message that the server would drop anyway. */
  private boolean admit(int frameBytes) throws IOException {
    if (!isConnected()) {
      throw notConnected();
    }
    if (state == State.SUSPENDED) {
      throw new IllegalStateException("The session is suspended. Send again after reconnected().");
    }
    int waitingBytes = inFlightBytes + (queued == null ? 0 : queued.readableBytes());
    if (waitingBytes + frameBytes > LIMIT_BYTES) {
      throw new IOException(
          ("The server has yet to take %d bytes, and the limit is %d. This message was not sent;"
                  + " send it again later, or send less.")
              .formatted(waitingBytes, LIMIT_BYTES));
    }
    return state == State.OPEN && !loggingOut;
  }

  private static void copy(ByteBuffer message, ByteBuf out) {
    out.writeBytes(message.duplicate());
  }

  /** Asks for a logout, as soon as the session is open. */
  synchronized void logout() {
    if (!isConnected()) {
      throw notConnected();
    }
    if (!loggingOut && state == State.OPEN) {
      Frames.writeEmpty(queue(), Opcodes.LOGOUT);
    }
    loggingOut = true;
  }

  /** Refuses all later sends. Returns false if the session was already over. */
  synchronized boolean end() {
    boolean first = state != State.OVER;
    state = State.OVER;
    return first;
  }

  /** Loop only. Sends a connection's first frame, which it takes. */
  @SuppressWarnings("FutureReturnValueIgnored") // a void promise fails through the pipeline
  synchronized void greet(Channel connected, ByteBuf frame) {
    channel = connected;
    connected.writeAndFlush(frame, connected.voidPromise());
  }

  /** Loop only. */
  synchronized void connected() {
    if (state == State.CONNECTING) {
      state = State.LOGGING_IN;
    }
  }

  /** Loop only. */
  synchronized void open() {
    if (state != State.OVER) {
      state = State.OPEN;
      if (loggingOut) {
        Frames.writeEmpty(queue(), Opcodes.LOGOUT);
      }
    }
  }

  /** Loop only. Tells the server, after everything sent so far, that no more will come. */
  synchronized void suspend() {
    if (state != State.OVER) {
      state = State.SUSPENDED;
      Frames.writeEmpty(queue(), Opcodes.SUSPENDED);
    }
  }

  private ByteBuf queue() {
    if (queued == null) {
      queued = ByteBufAllocator.DEFAULT.directBuffer();
      if (inFlightBytes == 0) {
        loop.execute(this::writeNext);
      }
    }
    return queued;
  }

  private void writeNext() {
    write(false);
  }

  /** Loop only. Offers the socket all that is left, before it closes. */
  void drain() {
    write(true);
  }

  private void write(boolean evenIfBusy) {
    ByteBuf bytes;
    Channel socket;
    int size;
    synchronized (this) {
      if (queued == null || (inFlightBytes > 0 && !evenIfBusy)) {
        return;
      }
      bytes = queued;
      socket = requireNonNull(channel);
      size = bytes.readableBytes();
      queued = null;
      inFlightBytes += size;
    }
    socket.writeAndFlush(bytes).addListener(done -> written(size));
  }

  private synchronized void written(int bytes) {
    inFlightBytes -= bytes;
    if (queued != null) {
      loop.execute(this::writeNext);
    }
  }
}
