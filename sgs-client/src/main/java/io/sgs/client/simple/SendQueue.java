package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.DatagramFrames;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.Opcodes;
import io.sgs.wire.ResumeFrames;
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
 *
 * <p>A resumable session also keeps each reliable frame until the server has handled it. When its
 * link goes the buffer is thrown away, and the next link starts from what was kept.
 */
final class SendQueue {
  static final int LIMIT_BYTES = 8 << 20;

  private static final long NO_POSITION = -1;

  enum State {
    CONNECTING,
    LOGGING_IN,
    OPEN,
    SUSPENDED,
    RECONNECTING,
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
  private @Nullable UnhandledFrames unhandled; // null unless the session is resumable
  private long positionToAcknowledge = NO_POSITION;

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

  synchronized void message(ByteBuffer message, boolean reliable) throws IOException {
    int bytes = requireFits(message, Frames.MAX_BODY_BYTES);
    if (!reliable
        && hasDatagrams()
        && sentAsDatagram(Opcodes.UNRELIABLE_MESSAGE, Unpooled.wrappedBuffer(message))) {
      return;
    }
    ByteBuf out = admit(Frames.HEADER_BYTES + bytes, reliable);
    if (out != null) {
      int start = out.writerIndex();
      int opcode = reliable || unhandled == null ? Opcodes.MESSAGE : Opcodes.UNRELIABLE_MESSAGE;
      finish(Frames.writeHeader(out, opcode, bytes), start, message);
    }
  }

  synchronized void channelMessage(long channelId, ByteBuffer message, boolean reliable)
      throws IOException {
    int bytes = requireFits(message, Frames.MAX_BODY_BYTES - 2 - ChannelIds.size(channelId));
    if (!reliable
        && hasDatagrams()
        && sentAsDatagram(
            Opcodes.UNRELIABLE_CHANNEL_MESSAGE,
            DatagramFrames.channelBody(channelId, Unpooled.wrappedBuffer(message)))) {
      return;
    }
    ByteBuf out = admit(Frames.MAX_OVERHEAD_BYTES + bytes, reliable);
    if (out != null) {
      int start = out.writerIndex();
      int opcode =
          reliable || unhandled == null
              ? Opcodes.CHANNEL_MESSAGE
              : Opcodes.UNRELIABLE_CHANNEL_MESSAGE;
      finish(Frames.writeChannelHeader(out, opcode, channelId, bytes), start, message);
    }
  }

  /** A packet of a room is never kept, so it is dropped if it cannot go now. */
  synchronized void roomPacket(byte[] packet) {
    if (hasDatagrams() && sentAsDatagram(Opcodes.ROOM, Unpooled.wrappedBuffer(packet))) {
      return;
    }
    int waitingBytes = inFlightBytes + (queued == null ? 0 : queued.readableBytes());
    if (state == State.OPEN && !loggingOut && waitingBytes < LIMIT_BYTES) {
      Frames.writeBytes(queue(), Opcodes.ROOM, packet);
    }
  }

  private boolean hasDatagrams() {
    return channel instanceof DatagramPath && state == State.OPEN && !loggingOut;
  }

  /** Returns false if the stream must carry the frame. */
  private boolean sentAsDatagram(int opcode, ByteBuf body) {
    if (channel instanceof DatagramPath path
        && path.fits(body.readableBytes())
        && DatagramFrames.mayBeLost(opcode, body, DatagramFrames.ROOM_INPUT)) {
      path.sendDatagram(opcode, body);
      return true;
    }
    return false;
  }

  private static int requireFits(ByteBuffer message, int limitBytes) {
    if (message.remaining() > limitBytes) {
      throw new IllegalArgumentException(
          "The message has %d bytes, over the limit of %d. Send less at a time."
              .formatted(message.remaining(), limitBytes));
    }
    return message.remaining();
  }

  /** Returns where to write a frame, or null if it is to be dropped. */
  private @Nullable ByteBuf admit(int frameBytes, boolean reliable) throws IOException {
    if (!isConnected()) {
      throw notConnected();
    }
    if (state == State.SUSPENDED) {
      throw new IllegalStateException("The session is suspended. Send again after reconnected().");
    }
    int waitingBytes = inFlightBytes + (queued == null ? 0 : queued.readableBytes());
    ByteBuf kept = reliable && unhandled != null ? unhandled.frames() : null;
    if (kept != null) {
      waitingBytes = kept.readableBytes();
    }
    if (waitingBytes + frameBytes > LIMIT_BYTES) {
      if (!reliable) {
        return null;
      }
      throw new IOException(
          ("The server has yet to take %d bytes, and the limit is %d. This message was not sent;"
                  + " send it again later, or send less.")
              .formatted(waitingBytes, LIMIT_BYTES));
    }
    // A frame that was kept but never sent would put the two counts out of step for good.
    if (loggingOut || state == State.LOGGING_IN) {
      return null;
    }
    return kept == null && state == State.OPEN ? queue() : kept;
  }

  /** Ends the frame that begins at {@code start}. One that is being kept is also sent. */
  @SuppressWarnings("ReferenceEquality") // ByteBuf's equals compares contents
  private void finish(ByteBuf out, int start, ByteBuffer message) {
    out.writeBytes(message.duplicate());
    if (out != queued && state == State.OPEN) {
      queue().writeBytes(out, start, out.writerIndex() - start);
    }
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
    if (unhandled != null && state == State.OPEN && !loggingOut) {
      // Otherwise the server would wait for a client that is not coming back.
      Frames.writeEmpty(queue(), Opcodes.LOGOUT);
    }
    boolean first = state != State.OVER;
    state = State.OVER;
    return first;
  }

  /** Loop only. Sends a connection's first frame, which it takes. */
  @SuppressWarnings("FutureReturnValueIgnored") // a void promise fails through the pipeline
  synchronized void greet(Channel connected, ByteBuf frame) {
    channel = connected;
    inFlightBytes = 0;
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

  /** Loop only. Call it before {@link #open}. */
  synchronized void makeResumable() {
    unhandled = new UnhandledFrames();
  }

  synchronized long handled() {
    return requireNonNull(unhandled).handled();
  }

  synchronized void handledThrough(long count) {
    requireNonNull(unhandled).handledThrough(count);
  }

  synchronized void acknowledgeWithNextWrite(long position) {
    positionToAcknowledge = position;
  }

  synchronized void acknowledgeNow() {
    if (state == State.OPEN && owesAcknowledgement()) {
      writeAcknowledgement(queue());
    }
  }

  /** Bytes that reach a server as it closes could reset the connection, and lose its last words. */
  private boolean owesAcknowledgement() {
    return positionToAcknowledge != NO_POSITION && !loggingOut;
  }

  private void writeAcknowledgement(ByteBuf out) {
    ResumeFrames.writeAcknowledge(out, positionToAcknowledge);
    positionToAcknowledge = NO_POSITION;
  }

  synchronized void ping() {
    if (state == State.OPEN) {
      Frames.writeEmpty(queue(), Opcodes.PING);
    }
  }

  /** Loop only. Returns false unless the session was open. */
  synchronized boolean linkLost() {
    if (state != State.OPEN) {
      return false;
    }
    state = State.RECONNECTING;
    if (queued != null) {
      queued.release();
      queued = null;
    }
    return true;
  }

  /** Loop only. Opens the session on a new link. The acknowledgement retires the old key. */
  synchronized void sendAgain(long position) {
    if (state == State.RECONNECTING) {
      positionToAcknowledge = position;
      writeAcknowledgement(queue());
      queue().writeBytes(requireNonNull(unhandled).frames().duplicate());
      open();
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
      if (owesAcknowledgement()) {
        writeAcknowledgement(bytes);
      }
      socket = requireNonNull(channel);
      size = bytes.readableBytes();
      queued = null;
      inFlightBytes += size;
    }
    socket.writeAndFlush(bytes).addListener(done -> written(socket, size));
  }

  private synchronized void written(Channel socket, int bytes) {
    if (!socket.equals(channel)) {
      return;
    }
    inFlightBytes -= bytes;
    if (queued != null) {
      loop.execute(this::writeNext);
    }
  }
}
