package io.sgs.engine.web;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.sgs.engine.net.PartialInput;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an HTTP connection into a WebSocket that carries a session protocol. */
final class WebSocketUpgrade extends WebSocketServerHandshaker13 {
  private static final WebSocketUpgrade HANDSHAKE = new WebSocketUpgrade();

  private WebSocketUpgrade() {
    super(null, null, WebSocketDecoderConfig.newBuilder().build());
  }

  /** What all of a port's WebSockets share. */
  static WebSocketDecoderConfig decoding(int maxFrameBytes) {
    return WebSocketDecoderConfig.newBuilder()
        .maxFramePayloadLength(maxFrameBytes)
        .closeOnProtocolViolation(false)
        .build();
  }

  static void accept(
      Request request,
      WebSocketDecoderConfig decoding,
      Heartbeats heartbeats,
      SessionProtocol protocol) {
    request.require(HttpMethod.GET);
    Channel channel = request.connection.channel;
    ProtocolContext context = request.connection.context;
    request.connection.handOver(
        HANDSHAKE.respondTo(request),
        () -> {
          channel
              .pipeline()
              .addLast(new Decoder(decoding, context), new WebSocketStream(channel, heartbeats));

          protocol.accept(channel, context);
        });
  }

  private FullHttpResponse respondTo(Request request) {
    HttpRequest head = request.head;
    if (!"13".equals(request.header(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
      throw notAnUpgrade();
    }
    try {
      return newHandshakeResponse(
          new DefaultFullHttpRequest(
              head.protocolVersion(),
              head.method(),
              head.uri(),
              Unpooled.EMPTY_BUFFER,
              head.headers(),
              EmptyHttpHeaders.INSTANCE),
          null);
    } catch (WebSocketHandshakeException incomplete) {
      throw notAnUpgrade();
    }
  }

  private static Refusal notAnUpgrade() {
    return new Refusal(
            HttpResponseStatus.UPGRADE_REQUIRED,
            "This path takes WebSocket version 13. A proxy must pass the Upgrade and Connection headers on.")
        .with(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, 13);
  }

  /** Netty's decoder, with limits on what it holds. */
  private static final class Decoder extends WebSocket13FrameDecoder {
    private final ProtocolContext context;
    private @Nullable PartialInput partial;

    Decoder(WebSocketDecoderConfig decoding, ProtocolContext context) {
      super(decoding);
      this.context = context;
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> frames)
        throws Exception {
      super.decode(ctx, in, frames);
      if (!frames.isEmpty()) {
        PartialInput.end(partial);
        partial = null;
      }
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
}
