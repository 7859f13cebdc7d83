package io.sgs.engine.web;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.ReferenceCountUtil;
import io.sgs.engine.net.RemoteAddress;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Handles a connection while it speaks HTTP. It gathers one request at a time, under a deadline and
 * the input budget, and takes the next only when the socket has taken the answer. If a client
 * pipelines requests, it gets the first answer and then the end of the connection, and HTTP
 * requires it to ask again. So nothing queues here. All state belongs to the event loop.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class HttpConnection extends ChannelInboundHandlerAdapter
    implements ConnectionWatch.Listener {
  final Channel channel;
  final ProtocolContext context;

  /**
   * The peer's address if it is a listed proxy, whose requests may each come from another client.
   */
  final @Nullable InetSocketAddress proxy;

  private final WebProtocol web;
  private final WebOptions options;
  private final ConnectionWatch watch;
  private final Decoder decoder;
  private final HttpResponseEncoder encoder = new HttpResponseEncoder();

  private @Nullable WebRequest arriving;
  private @Nullable ByteArrayOutputStream body;
  private @Nullable WebRequest answering;
  private long unfinishedBytes;
  private boolean servedOne;
  private boolean lastRequest;
  private boolean detached;

  HttpConnection(Channel channel, ProtocolContext context, WebProtocol web, WebOptions options) {
    this.channel = channel;
    this.context = context;
    this.web = web;
    this.options = options;
    InetSocketAddress peer = context.remoteAddress(channel);
    proxy = options.proxies().contains(peer) ? peer : null;
    watch = context.watch(this);
    decoder = new Decoder(options.maxHeaderBytes());
  }

  void start() {
    assert channel.eventLoop().inEventLoop();
    channel.pipeline().addLast(decoder, encoder, this);
    watch.setDeadline(context.loginTimeout());
  }

  /** Runs an action on this connection's event loop. Any thread may call this. */
  void onLoop(Runnable action) {
    WebProtocol.runOn(channel.eventLoop(), action);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    try {
      if (answering != null) {
        lastRequest = true;
      } else if (!lastRequest && !detached) {
        read((HttpObject) message);
      }
    } catch (HttpException refusal) {
      refuseUnread(refusal.response());
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  private void read(HttpObject part) {
    if (part.decoderResult().isFailure()) {
      throw malformed(part.decoderResult().cause());
    }
    if (part instanceof HttpRequest head) {
      if (proxy != null) {
        RemoteAddress.set(channel, options.proxies().clientOf(proxy, head.headers()));
      }
      arriving = new WebRequest(this, head);
      requireFits(HttpUtil.getContentLength(head, 0L));
      web.admit(arriving);
      if (HttpUtil.is100ContinueExpected(head)) {
        channel.writeAndFlush(Responses.empty(HttpResponseStatus.CONTINUE));
      }
    }
    if (part instanceof HttpContent piece && piece.content().isReadable()) {
      body = body == null ? new ByteArrayOutputStream(piece.content().readableBytes()) : body;
      requireFits((long) body.size() + piece.content().readableBytes());
      body.writeBytes(ByteBufUtil.getBytes(piece.content()));
    }
    if (part instanceof LastHttpContent) {
      dispatch(requireNonNull(arriving));
    }
  }

  private HttpException malformed(Throwable cause) {
    String limit =
        " longer than %d bytes (sgs.web.header.size.max).".formatted(options.maxHeaderBytes());
    if (cause instanceof TooLongHttpLineException) {
      return new HttpException(
          HttpResponseStatus.REQUEST_URI_TOO_LONG, "The request line is" + limit);
    }
    return cause instanceof TooLongHttpHeaderException
        ? new HttpException(
            HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are" + limit)
        : new HttpException(
            HttpResponseStatus.BAD_REQUEST,
            "This port speaks HTTP/1.1, and that was not a valid request.");
  }

  private void requireFits(long bodyBytes) {
    if (bodyBytes > options.maxBodyBytes()) {
      throw new HttpException(
          HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
          "The body is longer than %d bytes (sgs.web.body.size.max)."
              .formatted(options.maxBodyBytes()));
    }
  }

  private void dispatch(WebRequest request) {
    if (body != null) {
      request.body = body.toByteArray();
    }
    forgetInput();
    watch.clearDeadline();
    answering = request;
    lastRequest = !HttpUtil.isKeepAlive(request.head);
    try {
      web.route(request);
    } catch (HttpException refusal) {
      answer(request, refusal.response());
    }
  }

  private void forgetInput() {
    arriving = null;
    body = null;
    unfinishedBytes = 0;
    watch.setHeldBytes(0);
  }

  /** Refuses a request without reading the rest of it, so no other request can follow it. */
  private void refuseUnread(FullHttpResponse response) {
    WebRequest request =
        arriving != null
            ? arriving
            : new WebRequest(
                this, new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"));
    forgetInput();
    answering = request;
    lastRequest = true;
    answer(request, response);
  }

  void answer(WebRequest request, FullHttpResponse response) {
    assert channel.eventLoop().inEventLoop();
    if (!response.headers().contains(HttpHeaderNames.CONTENT_LENGTH)
        && !response.status().equals(HttpResponseStatus.NOT_MODIFIED)) {
      HttpUtil.setContentLength(response, response.content().readableBytes());
    }
    if (request.is(HttpMethod.HEAD)) {
      response.content().clear();
    }
    write(withHeaders(request, response), response.content().readableBytes(), this::answered);
  }

  HttpResponse withHeaders(WebRequest request, HttpResponse response) {
    assert channel.eventLoop().inEventLoop();
    lastRequest |= !HttpUtil.isKeepAlive(response);
    HttpUtil.setKeepAlive(response.headers(), request.head.protocolVersion(), !lastRequest);
    if (lastRequest) {
      response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    }
    return request.completed(response);
  }

  /** Takes one part of an answer, and runs {@code next} if the client takes it in time. */
  void write(HttpObject part, int bytes, Runnable next) {
    assert channel.eventLoop().inEventLoop();
    ChannelFuture written = channel.writeAndFlush(part);
    if (!written.isDone()) {
      watch.setDeadline(context.partialFrameTimeout());
      watch.setHeldBytes(bytes);
    }
    written.addListener(
        done -> {
          watch.clearDeadline();
          watch.setHeldBytes(0);
          if (done.isSuccess()) {
            next.run();
          } else {
            abort();
          }
        });
  }

  void answered() {
    assert channel.eventLoop().inEventLoop();
    answering = null;
    servedOne = true;
    if (lastRequest) {
      detach();
      GracefulClose.begin(channel, context);
    } else {
      watch.setDeadline(context.deadPeerTimeout());
    }
  }

  /**
   * Sends the head of a response that never ends, and leaves the pipeline to what {@code successor}
   * adds.
   */
  void handOver(HttpResponse head, Runnable successor) {
    assert channel.eventLoop().inEventLoop();
    channel.writeAndFlush(head);
    successor.run();
    detach();
  }

  private void detach() {
    if (!detached && channel.isActive()) {
      detached = true;
      // The decoder goes last, as it passes on the bytes that it has left.
      channel.pipeline().remove(this).remove(encoder).remove(decoder);
    }
  }

  /** Closes the connection. Any thread may call this. */
  void abort() {
    channel.close();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    watch.close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    GracefulClose.fail(channel, context, cause);
  }

  @Override
  public void deadlinePassed() {
    if (answering == null && unfinishedBytes > 0) {
      refuseUnread(
          Responses.text(
              HttpResponseStatus.REQUEST_TIMEOUT, "The request was left unfinished for too long."));
    } else {
      abort();
    }
  }

  @Override
  public void shed() {
    forgetInput();
    lastRequest = true;
    abort();
  }

  /** Sees the raw bytes, so that a request's deadline and budget count from its first byte. */
  private final class Decoder extends HttpRequestDecoder {
    Decoder(int maxBytes) {
      super(new HttpDecoderConfig().setMaxInitialLineLength(maxBytes).setMaxHeaderSize(maxBytes));
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object read) throws Exception {
      if (answering != null || lastRequest) {
        lastRequest = true;
        ReferenceCountUtil.release(read);
        return;
      }
      if (unfinishedBytes == 0 && servedOne) {
        watch.setDeadline(context.partialFrameTimeout());
      }
      unfinishedBytes += ((ByteBuf) read).readableBytes();
      super.channelRead(ctx, read);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
      if (answering == null) {
        watch.setHeldBytes(unfinishedBytes);
      }
      super.channelReadComplete(ctx);
    }
  }
}
