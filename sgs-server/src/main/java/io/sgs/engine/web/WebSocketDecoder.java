package io.sgs.engine.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.sgs.engine.net.PartialInput;
import io.sgs.protocol.ProtocolContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Netty's decoder, with limits on what it holds. A {@link WebSocketStream} runs it in the stream's
 * own place in the pipeline, since another place would cost every idle connection 64 bytes.
 */
final class WebSocketDecoder extends WebSocket13FrameDecoder {
  private final ProtocolContext context;
  private @Nullable PartialInput partial;
  private boolean midFrame;
  private boolean midMessage;

  WebSocketDecoder(WebSocketDecoderConfig decoding, ProtocolContext context) {
    super(decoding);
    this.context = context;
  }

  /** Decodes at most one frame. Netty always passes an empty list. */
  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    midFrame = true;
    super.decode(ctx, in, out);
    if (!out.isEmpty()) {
      var frame = (WebSocketFrame) out.remove(0);
      midFrame = false;
      if (!(frame instanceof PingWebSocketFrame || frame instanceof PongWebSocketFrame)) {
        midMessage = !frame.isFinalFragment();
      }
      PartialInput.end(partial);
      partial = null;
      ((WebSocketStream) ctx.handler()).received(ctx, frame);
    }
  }

  /** Whether this decoder holds no state, so that a new one could replace it. */
  boolean isBetweenMessages() {
    return !midFrame && !midMessage;
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    super.channelReadComplete(ctx);
    partial = PartialInput.update(partial, ctx.channel(), context, internalBuffer());
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext ctx) {
    PartialInput.end(partial);
  }
}
