package io.sgs.client.simple;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshakerFactory;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.URI;

/** Shows a WebSocket to the last handler of the pipeline as a byte stream. Loop only. */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class WebSocketStream extends ChannelDuplexHandler {
  /** The least that a server may limit a frame to. */
  private static final int PIECE_BYTES = 64 << 10;

  private static final int MAX_INCOMING_BYTES = 1 << 20;

  private final WebSocketClientHandshaker handshaker;
  private final Promise<Channel> opened;

  private WebSocketStream(WebSocketClientHandshaker handshaker, Promise<Channel> opened) {
    this.handshaker = handshaker;
    this.opened = opened;
  }

  static void open(Channel socket, URI url, Promise<Channel> opened) {
    WebSocketClientHandshaker handshaker =
        WebSocketClientHandshakerFactory.newHandshaker(
            url,
            WebSocketVersion.V13,
            null,
            /* allowExtensions= */ false,
            EmptyHttpHeaders.INSTANCE,
            MAX_INCOMING_BYTES,
            /* performMasking= */ true,
            /* allowMaskMismatch= */ false,
            -1,
            /* absoluteUpgradeUrl= */ false,
            /* generateOriginHeader= */ false);
    ChannelPipeline pipeline = socket.pipeline();
    String last = pipeline.lastContext().name();
    pipeline
        .addBefore(last, null, new HttpClientCodec())
        .addBefore(last, null, new HttpObjectAggregator(PIECE_BYTES))
        .addBefore(last, null, new WebSocketStream(handshaker, opened));
    handshaker.handshake(socket);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws IOException {
    try {
      if (message instanceof FullHttpResponse response) {
        finishHandshake(ctx, response);
      } else if (message instanceof PingWebSocketFrame ping) {
        ctx.writeAndFlush(new PongWebSocketFrame(ping.content().retain()));
      } else if (message instanceof CloseWebSocketFrame) {
        ctx.channel().close();
      } else if (message instanceof WebSocketFrame data && !(data instanceof PongWebSocketFrame)) {
        ctx.fireChannelRead(data.content().retain());
      }
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  private void finishHandshake(ChannelHandlerContext ctx, FullHttpResponse response)
      throws IOException {
    if (response.decoderResult().isFailure()) {
      throw new IOException("this port does not speak HTTP. Use the server's web port.");
    }
    if (!response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
      throw new IOException(
          "the WebSocket was refused with status " + response.status().code() + ".");
    }
    handshaker.finishHandshake(ctx.channel(), response);
    // Netty takes the HTTP codec out in a task of its own.
    ctx.executor().execute(() -> opened.trySuccess(ctx.channel()));
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (!(message instanceof ByteBuf bytes)) {
      ctx.write(message, promise);
      return;
    }
    while (bytes.readableBytes() > PIECE_BYTES) {
      ctx.write(new BinaryWebSocketFrame(bytes.readRetainedSlice(PIECE_BYTES)));
    }
    ctx.write(new BinaryWebSocketFrame(bytes), promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (opened.isSuccess() && ctx.channel().isActive()) {
      ctx.writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE));
    }
    ctx.close(promise);
  }
}
