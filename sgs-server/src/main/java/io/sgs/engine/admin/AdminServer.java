package io.sgs.engine.admin;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.sgs.engine.net.EventLoops;
import io.sgs.engine.net.QuietLog;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Serves HTTP on threads of its own, with one request for each connection. */
final class AdminServer implements AutoCloseable {
  /** Answers on the event loop, and so must not block. It returns null to pass the request on. */
  interface QuickHandler {
    @Nullable FullHttpResponse answer(AdminRequest request);
  }

  interface Handler {
    FullHttpResponse answer(AdminRequest request) throws IOException, InterruptedException;
  }

  private static final Logger log = QueuedLogger.of(AdminServer.class);
  private static final int MAX_CONNECTIONS = 256;
  private static final int MAX_HEAD_BYTES = 16 << 10;
  private static final int THREADS = 4;
  private static final int MAX_QUEUED = 64;
  private static final long PATIENCE_SECONDS = 10;

  private final CompletableFuture<Throwable> loopFailure = new CompletableFuture<>();
  private final EventLoopGroup loop =
      EventLoops.create(
          1,
          new DefaultThreadFactory("sgs-admin", true),
          NioIoHandler.newFactory(),
          loopFailure::complete);
  private final ExecutorService pool =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_QUEUED),
          new DefaultThreadFactory("sgs-admin-request", true));
  private final QuietLog failures = new QuietLog(log, System::nanoTime);
  private final Channel listener;

  private int connections; // Only the event loop uses this.

  // Both handlers are set before the first connection is accepted.
  private volatile @Nullable QuickHandler quick;
  private volatile @Nullable Handler slow;

  AdminServer(InetSocketAddress address) throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.AUTO_READ, false)
            .childOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new HttpServerCodec(MAX_HEAD_BYTES, MAX_HEAD_BYTES, MAX_HEAD_BYTES),
                            new Exchange());
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    listener = bound.channel();
    if (!bound.isSuccess()) {
      close();
      throw new IOException(
          "The admin port cannot listen on %s:%s: %s. Stop the program that has the port, or change sgs.admin.port or sgs.admin.address."
              .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()),
          bound.cause());
    }
  }

  void serve(QuickHandler first, Handler rest) {
    quick = first;
    slow = rest;
    listener.config().setAutoRead(true);
  }

  CompletableFuture<Throwable> failure() {
    return loopFailure;
  }

  int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Runs {@code chore} on the loop, until this closes. */
  void every(long millis, Runnable chore) {
    var unused = loop.scheduleWithFixedDelay(chore, millis, millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    pool.shutdownNow();
    var unused = Uninterruptibles.awaitTerminationUninterruptibly(pool, 1, TimeUnit.SECONDS);
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private FullHttpResponse answerSlowly(AdminRequest request) {
    try {
      return requireNonNull(slow).answer(request);
    } catch (HttpException refusal) {
      return refusal.response();
    } catch (InterruptedException stopping) {
      return Responses.text(HttpResponseStatus.SERVICE_UNAVAILABLE, "The server is stopping.");
    } catch (IOException | RuntimeException failure) {
      failures.warn(() -> "The admin port failed to answer for " + request.path(), failure);
      return Responses.text(
          HttpResponseStatus.INTERNAL_SERVER_ERROR,
          Objects.toString(failure.getMessage(), failure.toString()));
    }
  }

  /** One connection. Its fields belong to the loop. */
  @SuppressWarnings("FutureReturnValueIgnored") // A failed write or close leaves nothing to do.
  private final class Exchange extends SimpleChannelInboundHandler<HttpObject> {
    private @Nullable Future<?> deadline;
    private boolean asked;

    @Override
    public void channelActive(ChannelHandlerContext context) {
      closeIfSlow(context);
      if (++connections > MAX_CONNECTIONS) {
        context.close();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      connections--;
      requireNonNull(deadline).cancel(false);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
      if (asked || !(message instanceof HttpRequest head)) {
        return;
      }
      asked = true;
      requireNonNull(deadline).cancel(false);
      try {
        AdminRequest request = AdminRequest.of(head);
        FullHttpResponse response = requireNonNull(quick).answer(request);
        if (response != null) {
          send(context, response);
          return;
        }
        pool.execute(
            () -> {
              FullHttpResponse answer = answerSlowly(request);
              // A backup can outlast the port.
              if (!loop.isShuttingDown()) {
                loop.execute(() -> send(context, answer));
              }
            });
      } catch (HttpException refusal) {
        send(context, refusal.response());
      } catch (RejectedExecutionException full) {
        send(
            context,
            Responses.text(
                HttpResponseStatus.SERVICE_UNAVAILABLE, "The admin port is busy. Ask again soon."));
      }
    }

    private void send(ChannelHandlerContext context, FullHttpResponse response) {
      HttpUtil.setContentLength(response, response.content().readableBytes());
      response
          .headers()
          .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
          .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
          .set(
              HttpHeaderNames.CONTENT_SECURITY_POLICY,
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
          .set("cross-origin-resource-policy", "same-origin")
          .set("x-content-type-options", "nosniff");
      closeIfSlow(context);
      context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    private void closeIfSlow(ChannelHandlerContext context) {
      deadline =
          context.executor().schedule(() -> context.close(), PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      log.debug("A connection to the admin port failed.", failure);
      context.close();
    }
  }
}
