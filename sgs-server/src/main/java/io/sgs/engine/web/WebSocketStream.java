package io.sgs.engine.web;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.StreamLink;
import org.jspecify.annotations.Nullable;

/**
 * Presents a WebSocket to the handlers after it as a byte stream. Incoming frames may cut that
 * stream anywhere. Each write, and so each batch of the link's messages, leaves as one binary
 * message. All state belongs to the event loop.
 *
 * <p>An idle client has no decoder. One that is read twice between heartbeats keeps its decoder
 * until the next.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class WebSocketStream extends ChannelDuplexHandler {
  private final Channel channel;
  private final Heartbeats heartbeats;
  private final WebSocketDecoderConfig decoding;
  private final ProtocolContext context;
  private final Pings pings = new Pings();
  private WebSocketCloseStatus closeStatus = WebSocketCloseStatus.NORMAL_CLOSURE;
  private @Nullable WebSocketDecoder decoder;
  private boolean readSinceVisit;
  private boolean inputEnded;
  private boolean outputEnded;

  WebSocketStream(
      Channel channel,
      Heartbeats heartbeats,
      WebSocketDecoderConfig decoding,
      ProtocolContext context) {
    this.channel = channel;
    this.heartbeats = heartbeats;
    this.decoding = decoding;
    this.context = context;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    heartbeats.add(pings);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    heartbeats.remove(pings);
    if (decoder != null) {
      decoder.handlerRemoved(ctx);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object bytes) throws Exception {
    if (decoder == null) {
      decoder = new WebSocketDecoder(decoding, context);
    }
    decoder.channelRead(ctx, bytes);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    if (decoder == null) {
      ctx.fireChannelReadComplete();
      return;
    }
    decoder.channelReadComplete(ctx);
    if (!readSinceVisit) {
      readSinceVisit = true;
      dropDecoder();
    }
  }

  private void dropDecoder() {
    if (decoder != null && decoder.isBetweenMessages() && !inputEnded) {
      decoder = null;
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (decoder == null) {
      ctx.fireUserEventTriggered(event);
    } else {
      decoder.userEventTriggered(ctx, event);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    if (decoder == null) {
      ctx.fireChannelInactive();
    } else {
      decoder.channelInactive(ctx);
    }
  }

  /** Takes {@code frame} from the decoder. */
  void received(ChannelHandlerContext ctx, WebSocketFrame frame) {
    pings.heard();
    if (inputEnded) {
      frame.release();
    } else if (frame instanceof BinaryWebSocketFrame
        || frame instanceof ContinuationWebSocketFrame) {
      ctx.fireChannelRead(frame.content());
    } else if (frame instanceof PingWebSocketFrame && canPing()) {
      ctx.writeAndFlush(WebSocketFrames.frame(ctx.alloc(), WebSocketFrames.PONG, frame.content()));
    } else {
      frame.release();
      if (frame instanceof TextWebSocketFrame) {
        refuse(
            new WebSocketCloseStatus(
                WebSocketCloseStatus.INVALID_MESSAGE_TYPE.code(), "Send binary messages."));
      } else if (frame instanceof CloseWebSocketFrame) {
        inputEnded = true;
        ctx.fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
      }
    }
  }

  /** Control frames bypass the outbox and its limit, so a client that does not read gets none. */
  private boolean canPing() {
    return !outputEnded && channel.isWritable();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    if (cause instanceof CorruptedWebSocketFrameException corrupt) {
      refuse(corrupt.closeStatus());
    } else {
      ctx.fireExceptionCaught(cause);
    }
  }

  private void refuse(WebSocketCloseStatus status) {
    inputEnded = true;
    closeStatus = status;
    channel.close();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (message instanceof ByteBuf bytes && bytes.isReadable()) {
      ctx.write(WebSocketFrames.frame(ctx.alloc(), WebSocketFrames.BINARY, bytes), promise);
      return;
    }
    if (message == StreamLink.END_OF_OUTPUT) {
      outputEnded = true;
      ctx.write(WebSocketFrames.close(ctx.alloc(), closeStatus));
    }
    ctx.write(message, promise);
  }

  private final class Pings extends Heartbeats.Peer {
    @Override
    void ping() {
      readSinceVisit = false;
      dropDecoder();
      ChannelHandlerContext ctx = channel.pipeline().context(WebSocketStream.this);
      if (ctx != null && canPing()) {
        ctx.writeAndFlush(
            WebSocketFrames.frame(ctx.alloc(), WebSocketFrames.PING, Unpooled.EMPTY_BUFFER));
      }
    }

    @Override
    boolean isExempt() {
      return !channel.config().isAutoRead();
    }

    @Override
    void timedOut() {
      refuse(
          new WebSocketCloseStatus(
              WebSocketCloseStatus.ENDPOINT_UNAVAILABLE.code(), "Pings went unanswered."));
    }
  }
}
