package io.sgs.engine.web;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;

/** Turns an HTTP connection into a WebSocket that carries a session protocol. */
final class WebSocketUpgrade extends WebSocketServerHandshaker13 {
  private static final WebSocketUpgrade HANDSHAKE = new WebSocketUpgrade();

  private WebSocketUpgrade() {
    super(null, null, WebSocketDecoderConfig.newBuilder().build());
  }

  /** Returns the decoder's settings, which all of a port's WebSockets share. */
  static WebSocketDecoderConfig decoding(int maxFrameBytes) {
    return WebSocketDecoderConfig.newBuilder()
        .maxFramePayloadLength(maxFrameBytes)
        .closeOnProtocolViolation(false)
        .build();
  }

  static void accept(
      WebRequest request,
      WebSocketDecoderConfig decoding,
      Heartbeats heartbeats,
      SessionProtocol protocol) {
    request.require(HttpMethod.GET);
    Channel channel = request.connection.channel;
    ProtocolContext context = request.connection.context;
    request.connection.handOver(
        HANDSHAKE.respondTo(request),
        () -> {
          channel.pipeline().addLast(new WebSocketStream(channel, heartbeats, decoding, context));

          protocol.accept(channel, context);
        });
  }

  private FullHttpResponse respondTo(WebRequest request) {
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

  private static HttpException notAnUpgrade() {
    return new HttpException(
            HttpResponseStatus.UPGRADE_REQUIRED,
            "This path takes WebSocket version 13. A proxy must pass the Upgrade and Connection headers on.")
        .with(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
        .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, 13);
  }
}
