package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.ServerChannel;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.socket.DuplexChannel;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Real sockets on a loop that the test turns, under a clock by which each step ends a slice. */
@ParameterizedClass
@EnumSource(names = {"EPOLL", "NIO"})
class FairIoHandlerTest {
  private static final int CROWD = 40;
  private static final int UPLOAD_BYTES = 60_000;
  private static final int BUFFER_BYTES = 8192;

  @Parameter TransportType transport;

  private final List<Socket> clients = new ArrayList<>();
  private final List<Channel> channels = new ArrayList<>();
  private final List<Throwable> failures = new ArrayList<>();
  private FairIoHandler io;
  private ManualIoEventLoop loop;
  private long nanos;
  private long bytesRead;

  @BeforeEach
  void connect() throws IOException {
    boolean required = Boolean.parseBoolean(System.getenv("CI"));
    assumeTrue(transport == TransportType.NIO || required || Epoll.isAvailable(), "no epoll here");
    var sockets = new SocketTransport(transport, Duration.ofMinutes(1));
    loop =
        new ManualIoEventLoop(
            Thread.currentThread(),
            executor -> {
              io =
                  new FairIoHandler(
                      sockets.ioHandlers().newHandler(executor),
                      () -> nanos += FairIoHandler.SLICE_NANOS,
                      failures::add);
              return io;
            });
    var bound =
        new ServerBootstrap()
            .group(loop)
            .channelFactory((ChannelFactory<ServerChannel>) sockets::newListener)
            .childOption(ChannelOption.RECVBUF_ALLOCATOR, io.readBuffers(BUFFER_BYTES))
            .childHandler(new Counter())
            .bind(InetAddress.getLoopbackAddress(), 0);
    turnUntil(() -> bound.isDone() ? 1 : 0, 1);
    for (int i = 1; i <= CROWD; i++) {
      var client = new Socket();
      clients.add(client);
      client.setSendBufferSize(2 * UPLOAD_BYTES);
      client.connect(bound.channel().localAddress());
      turnUntil(channels::size, i);
    }
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
    if (loop != null) {
      var unused = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
      turnUntil(() -> loop.isTerminated() ? 1 : 0, 1);
    }
    assertThat(failures).isEmpty();
  }

  /** Returns the most that the count grew in one turn. */
  private long turnUntil(LongSupplier count, long wanted) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Events.PATIENCE_SECONDS);
    long most = 0;
    for (long before = count.getAsLong(); before != wanted; before = count.getAsLong()) {
      assertThat(System.nanoTime() - deadline).as("stuck at %d of %d", before, wanted).isNegative();
      loop.runNow();
      most = Math.max(most, count.getAsLong() - before);
    }
    return most;
  }

  private void allSend(int bytes) throws IOException {
    for (Socket client : clients) {
      client.getOutputStream().write(new byte[bytes]);
    }
  }

  @Test
  void aCrowdThatUploadsIsReadOverManyTurnsAndLosesNothing() throws IOException {
    allSend(UPLOAD_BYTES);
    assertThat(turnUntil(() -> bytesRead, CROWD * UPLOAD_BYTES))
        .isLessThan(
            FairIoHandler.CROWDED_BYTES + 2 * UPLOAD_BYTES + CROWD * FairIoHandler.HEAVY_BYTES);

    allSend(1);
    turnUntil(() -> bytesRead, CROWD * (UPLOAD_BYTES + 1));
  }

  @Test
  void aMutedSocketWithMoreThanOneTurnOfInputIsHeardOfAgain() throws IOException {
    var small = io.readBuffers(UPLOAD_BYTES / FairIoHandler.READS_PER_TURN / 4);
    channels.forEach(channel -> channel.config().setRecvByteBufAllocator(small));
    allSend(UPLOAD_BYTES);
    turnUntil(() -> bytesRead, CROWD * UPLOAD_BYTES);
  }

  @Test
  void aSocketThatIsPausedWhileItWaitsIsNotRead() throws IOException {
    allSend(UPLOAD_BYTES);
    for (int i = 0; i < 4; i++) {
      loop.runNow();
    }
    channels.forEach(channel -> channel.config().setAutoRead(false));
    long before = bytesRead;
    for (int i = 0; i < CROWD; i++) {
      loop.runNow();
    }
    assertThat(bytesRead).isEqualTo(before);

    channels.forEach(channel -> channel.config().setAutoRead(true));
    turnUntil(() -> bytesRead, CROWD * UPLOAD_BYTES);
  }

  @Test
  void aClientThatHasFinishedSendingGetsMoreThanItsSocketHolds() throws IOException {
    Channel channel = channels.get(0);
    channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
    channel.config().setOption(ChannelOption.SO_SNDBUF, 64 << 10);
    clients.get(0).shutdownOutput();
    turnUntil(() -> ((DuplexChannel) channel).isInputShutdown() ? 1 : 0, 1);
    loop.runNow(); // The channel gives up its interest in reading.

    int replyBytes = 2 << 20;
    var sent = channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[replyBytes]));
    InputStream in = clients.get(0).getInputStream();
    for (long received = 0; received < replyBytes; received += in.skip(in.available())) {
      loop.runNow();
      assertThat(sent.cause()).isNull();
    }
  }

  @Test
  void aCrowdThatHangsUpIsClosedOverManyTurns() throws IOException {
    assumeTrue(transport == TransportType.EPOLL, "a selector does not tell who has hung up");
    for (Socket client : clients) {
      client.close();
    }
    assertThat(turnUntil(() -> channels.stream().filter(one -> !one.isOpen()).count(), CROWD))
        .isOne();
  }

  @ChannelHandler.Sharable
  private final class Counter extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    public void channelActive(ChannelHandlerContext context) {
      channels.add(context.channel());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf read) {
      bytesRead += read.readableBytes();
    }
  }
}
