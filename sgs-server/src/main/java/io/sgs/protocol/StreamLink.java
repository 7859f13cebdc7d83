package io.sgs.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.EmptyByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.sgs.auth.IdentityCredentials;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The base of a protocol that carries one session on one byte stream. A subclass turns bytes into
 * events in {@link #decode}, and events into bytes through {@link #output}. Add it last to the
 * pipeline. This class sees to the rest:
 *
 * <ul>
 *   <li>Input is decoded straight from the read buffer. Only what is left over is kept, under the
 *       partial-frame deadline and budget. Pausing stops the decoder as well as the socket.
 *   <li>Whatever arrived before the peer closed is handed in before {@link SessionInput#closed},
 *       however long the link stays paused.
 *   <li>Output gathers in one buffer until a flush.
 *   <li>A close sends what was written, then the end of the stream, and discards input until the
 *       peer closes too. Closing over unread input would reset the connection and could destroy the
 *       last frames.
 * </ul>
 *
 * <p>A missed deadline or a spent budget calls {@link #disconnected} with the reason, possibly
 * before any login. The engine is never called back from inside one of its own calls. An idle link
 * refers to no buffer and no watch. All state belongs to the event loop.
 */
// This class keeps the states that both directions share. The deadlines are in LinkWatch, the
// sizing of held input in HeldInput, and the work on the channel in LinkSocket.
// Netty reports a failed write or close through the pipeline, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
public abstract class StreamLink extends ChannelDuplexHandler implements SessionLink {
  /**
   * The last, empty, write of an orderly close. A handler that wraps the stream knows it by
   * identity, writes its own trailer, and passes it on.
   */
  public static final ByteBuf END_OF_OUTPUT = new EmptyByteBuf(UnpooledByteBufAllocator.DEFAULT);

  private static final Logger log = LoggerFactory.getLogger(StreamLink.class);
  private static final int FIRST_OUTPUT_BYTES = 512;
  private static final int EARLY_FLUSH_BYTES = 32 * 1024;

  private final Channel channel;
  private final ProtocolContext context;
  private @Nullable SessionInput input;
  private @Nullable LinkWatch watch;

  private @Nullable ByteBuf held;
  private boolean pausedByEngine;
  private boolean pausedByProtocol;
  private boolean inputEnded;
  private boolean inputExhausted;

  private @Nullable ByteBuf unflushed;
  private boolean awaitingSocket;

  private boolean closing;
  private boolean closeReported;

  /** Takes what {@link SessionProtocol#accept} was given. */
  protected StreamLink(Channel channel, ProtocolContext context) {
    this.channel = channel;
    this.context = context;
  }

  /**
   * Consumes and acts on the first frame of {@code in}, which is borrowed and not empty. It must
   * refuse a frame past some length, by way of {@link #reject}.
   *
   * @return false, having consumed nothing, if the frame has not all arrived
   */
  protected abstract boolean decode(ByteBuf in);

  /**
   * The peer has finished sending, every whole frame is decoded, and the peer may still be reading.
   * By default the link closes. An override must lead to that, such as by logging out.
   *
   * @param rest borrowed: the bytes of an unfinished last frame, if any
   */
  protected void endOfInput(ByteBuf rest) {
    closeAfterFlush();
  }

  /** Hands in the client's login, which ends the login deadline. Call it once, from the decoder. */
  protected final void login(IdentityCredentials credentials) {
    enter(gateway -> gateway.login(this, credentials));
  }

  /** As {@link #login}, by any of the gateway's ways in. */
  protected final void enter(Function<SessionGateway, SessionInput> way) {
    if (input != null) {
      throw new IllegalStateException("This link has already logged in. Check input() first.");
    }
    closeWatch();
    input = way.apply(context.gateway());
  }

  /** Where the client's messages go, or null before {@link #login}. */
  protected final @Nullable SessionInput input() {
    return input;
  }

  /**
   * Borrows the buffer to append one frame to. It has room for {@code expectedBytes} and grows if
   * need be. What is written from the decoder is flushed at the end of the read; what is written
   * after a close is discarded.
   */
  protected final ByteBuf output(int expectedBytes) {
    if (unflushed != null && unflushed.readableBytes() >= EARLY_FLUSH_BYTES) {
      flush();
    }
    if (closing) {
      return Unpooled.buffer(expectedBytes);
    }
    if (unflushed == null) {
      unflushed = channel.alloc().directBuffer(Math.max(expectedBytes, FIRST_OUTPUT_BYTES));
    }
    return unflushed.ensureWritable(expectedBytes);
  }

  /** Stops decoding for the protocol's own reasons, whatever the engine asks. */
  protected final void pauseDecoding() {
    pausedByProtocol = true;
    stopReading();
  }

  /** Ends a {@link #pauseDecoding}. */
  protected final void resumeDecoding() {
    pausedByProtocol = false;
    channel.eventLoop().execute(this::catchUp);
  }

  /** Ends the link because of what its client did, by way of {@link #disconnected}. */
  protected final void reject(String reason) {
    if (!closing) {
      log.debug("Closing the connection from {}: {}", remoteAddress(), reason);
      disconnected(reason);
      closeAfterFlush();
    }
  }

  /** Stops decoding, sends what was written, and closes within a second. */
  protected final void closeAfterFlush() {
    if (closing) {
      return;
    }
    flush();
    beginClosing();
    if (!LinkSocket.canSend(channel)) {
      LinkSocket.close(channel);
      return;
    }
    watch().awaitClose();
    if (!inputEnded) {
      channel.config().setAutoRead(true);
    }
    channel
        .writeAndFlush(END_OF_OUTPUT)
        .addListener(
            sent -> {
              if (sent.isSuccess() && !inputEnded) {
                LinkSocket.endOutput(channel);
              } else {
                LinkSocket.close(channel);
              }
            });
  }

  @Override
  public final Executor executor() {
    return channel.eventLoop();
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress() {
    return context.remoteAddress(channel);
  }

  @Override
  public final void abort() {
    beginClosing();
    LinkSocket.reset(channel);
  }

  @Override
  public final void flush() {
    ByteBuf bytes = unflushed;
    if (bytes == null) {
      return;
    }
    unflushed = null;
    if (!LinkSocket.canSend(channel)) {
      bytes.release();
      return;
    }
    channel.writeAndFlush(bytes, channel.voidPromise());
    if (!awaitingSocket && LinkSocket.waitingBytes(channel) > 0) {
      awaitingSocket = true;
      LinkSocket.whenCaughtUp(channel, this::socketCaughtUp);
    }
  }

  @Override
  public final boolean isWritable() {
    return !awaitingSocket;
  }

  @Override
  public final long unsentBytes() {
    return LinkSocket.waitingBytes(channel) + (unflushed == null ? 0 : unflushed.capacity());
  }

  @Override
  public final void pauseReading() {
    pausedByEngine = true;
    stopReading();
  }

  @Override
  public final void resumeReading() {
    if (pausedByEngine) {
      pausedByEngine = false;
      channel.eventLoop().execute(this::catchUp);
    }
  }

  @Override
  public final void handlerAdded(ChannelHandlerContext ctx) {
    LinkSocket.separateDirections(channel);
    watch().awaitLogin();
  }

  @Override
  public final void channelRead(ChannelHandlerContext ctx, Object message) {
    ByteBuf read = (ByteBuf) message;
    if (closing) {
      read.release();
      return;
    }
    boolean borrowed = held == null;
    try {
      held = held == null ? read : HeldInput.append(channel.alloc(), held, read);
    } catch (RuntimeException | Error e) {
      read.release();
      throw e;
    }
    decodeHeld();
    if (borrowed && held != null) {
      held = HeldInput.move(channel.alloc(), held, held.readableBytes());
    }
    if (isPaused()) {
      // After a peer's close, epoll reads all that the kernel has, paused or not.
      watchHeld();
    }
  }

  @Override
  public final void channelReadComplete(ChannelHandlerContext ctx) {
    watchHeld();
    flush();
  }

  @Override
  public final void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (!(event instanceof ChannelInputShutdownEvent)) {
      ctx.fireUserEventTriggered(event);
      return;
    }
    inputEnded = true;
    if (!LinkSocket.canSend(channel)) {
      LinkSocket.close(channel);
    }
    catchUp();
  }

  @Override
  public final void channelInactive(ChannelHandlerContext ctx) {
    inputEnded = true;
    catchUp();
    if (closing) {
      closeWatch();
      reportClosed();
    }
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    if (!LinkSocket.canSend(channel) && !inputEnded && !closing && LinkSocket.isFailure(cause)) {
      // A write failed. The peer's last messages can still be read, and the end follows them.
      return;
    }
    if (LinkSocket.isFailure(cause)) {
      log.debug("Lost the connection from {}: {}", remoteAddress(), cause.toString());
      LinkSocket.close(channel);
    } else {
      context.logFailure(channel, cause);
      abort();
    }
  }

  @Override
  public final void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    channel.closeFuture().addListener(closed -> promise.trySuccess());
    closeAfterFlush();
  }

  private boolean isPaused() {
    return pausedByEngine || pausedByProtocol;
  }

  private void stopReading() {
    if (closing) {
      return;
    }
    if (!inputEnded) {
      channel.config().setAutoRead(false);
    }
    if (watch != null && input != null) {
      watch.excuseFrame();
    }
  }

  /** Works off what was held during a pause, then reads on or meets the end of the input. */
  private void catchUp() {
    try {
      decodeHeld();
      if (!closing && !isPaused()) {
        if (inputEnded) {
          exhaustInput();
        } else {
          channel.config().setAutoRead(true);
        }
      } else if (held == null && !channel.isActive()) {
        closeAfterFlush(); // paused, but with nothing left to wait for
      }
      watchHeld();
      flush();
    } catch (RuntimeException | Error e) {
      context.logFailure(channel, e);
      abort();
    }
  }

  private void decodeHeld() {
    ByteBuf in = held;
    if (in == null) {
      return;
    }
    held = null; // so that a close from inside the decoder cannot free it
    try {
      while (in.isReadable() && !closing && !isPaused() && decode(in)) {
        if (watch != null) {
          watch.frameEnded();
        }
      }
    } finally {
      if (in.isReadable() && !closing) {
        held = in;
      } else {
        in.release();
      }
    }
  }

  private void exhaustInput() {
    if (!LinkSocket.canSend(channel)) {
      closeAfterFlush();
    } else if (!inputExhausted) {
      inputExhausted = true;
      ByteBuf rest = held == null ? Unpooled.EMPTY_BUFFER : held;
      held = null;
      try {
        endOfInput(rest);
      } finally {
        rest.release();
      }
    }
  }

  /** Brings the deadline and the budget up to date. Until the login, its deadline covers all. */
  private void watchHeld() {
    if (closing) {
      return;
    }
    if (held == null) {
      if (input == null) {
        watch().setHeldBytes(0);
      } else {
        closeWatch();
      }
      return;
    }
    held = HeldInput.trim(channel.alloc(), held);
    if (input != null && !isPaused()) {
      watch().awaitRestOfFrame();
    }
    watch().setHeldBytes(held.capacity());
  }

  private LinkWatch watch() {
    if (watch == null) {
      watch = new LinkWatch(this, channel, context);
    }
    return watch;
  }

  private void closeWatch() {
    if (watch != null) {
      watch.close();
      watch = null;
    }
  }

  private void socketCaughtUp() {
    awaitingSocket = false;
    if (input != null && !closing) {
      input.writable();
    }
  }

  private void beginClosing() {
    if (closing) {
      return;
    }
    closing = true;
    closeWatch();
    if (held != null) {
      held.release();
      held = null;
    }
    if (unflushed != null) {
      unflushed.release();
      unflushed = null;
    }
    // The session need not wait for the socket: its player may want to log in again at once.
    channel.eventLoop().execute(this::reportClosed);
  }

  private void reportClosed() {
    if (input != null && !closeReported) {
      closeReported = true;
      input.closed();
    }
  }
}
