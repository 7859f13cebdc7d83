package io.sgs.engine.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.local.LocalServerChannel;
import io.netty.channel.socket.nio.NioChannelOption;
import io.sgs.app.Delivery;
import io.sgs.protocol.SessionLink;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import io.sgs.protocol.line.LineProtocol;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Real sockets, on each transport. */
@ParameterizedClass
@EnumSource(names = {"EPOLL", "NIO"})
class NetServerTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Parameter TransportType transport;

  private final EchoGateway gateway = new EchoGateway();
  private final List<Socket> sockets = new ArrayList<>();
  private final BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();
  private NetServer server;
  private InetSocketAddress address;

  @BeforeEach
  void start() throws IOException {
    boolean required = Boolean.parseBoolean(System.getenv("CI"));
    assumeTrue(transport == TransportType.NIO || required || Epoll.isAvailable(), "no epoll here");
    start(EmbeddedPeer.options(transport));
  }

  private void start(NetOptions options) throws IOException {
    if (server != null) {
      server.close();
    }
    server = new NetServer(options, gateway);
    LineProtocol lines = new LineProtocol();
    address =
        server.bind(
            ANY_PORT,
            (channel, context) -> {
              lines.accept(channel, context);
              accepted.add(channel);
            });
    server.startAccepting();
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    if (server != null) {
      server.close();
    }
  }

  private Socket connect(InetSocketAddress to, String firstBytes) throws IOException {
    Socket socket = new Socket();
    sockets.add(socket);
    socket.setSoTimeout((int) TimeUnit.SECONDS.toMillis(Events.PATIENCE_SECONDS));
    socket.connect(to);
    send(socket, firstBytes);
    return socket;
  }

  private Socket logIn() throws IOException {
    Socket socket = connect(address, "login ann\n");
    assertThat(FakeSession.text(socket.getInputStream().readNBytes(8))).isEqualTo("welcome\n");
    return socket;
  }

  private static void send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(FakeSession.bytes(text));
  }

  private static String readToEnd(Socket socket) throws IOException {
    return FakeSession.text(socket.getInputStream().readAllBytes());
  }

  private static <T> T ask(FakeSession session, Function<SessionLink, T> question) {
    return CompletableFuture.supplyAsync(
            () -> question.apply(session.link), session.link.executor())
        .join();
  }

  private static Semaphore countReads(Channel channel) {
    Semaphore bytesRead = new Semaphore(0);
    var counter =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object read) {
            bytesRead.release(((ByteBuf) read).readableBytes());
            ctx.fireChannelRead(read);
          }
        };
    channel.eventLoop().submit(() -> channel.pipeline().addFirst(counter)).syncUninterruptibly();
    return bytesRead;
  }

  /** Writes as the engine does, until the link says stop. */
  private static int fill(FakeSession session) {
    return ask(
        session,
        link -> {
          int messages = 0;
          for (; link.isWritable(); messages++) {
            link.message(FakeSession.bytes("x".repeat(1000)), Delivery.RELIABLE);
          }
          link.flush();
          return messages;
        });
  }

  @Test
  void pipeThatSendsEverythingAndHalfClosesGetsItsReplies() throws Exception {
    String large = "y".repeat(65_524);
    Socket socket = connect(address, "login ann pw\r\nsend one\r\nsend " + large + "\nsend last");
    socket.shutdownOutput();
    assertThat(readToEnd(socket))
        .isEqualTo("welcome\nmessage one\nmessage " + large + "\nmessage last\ngoodbye\n");
    assertThat(gateway.nextSession().credentials.getRemoteAddress())
        .isEqualTo(socket.getLocalSocketAddress());
  }

  @Test
  void messagesSentBeforeAPeerClosesOutliveAPauseAndFailedWrites() throws Exception {
    InetSocketAddress frames = server.bind(ANY_PORT, new DarkstarProtocol());
    Socket socket = connect(frames, "\0\10\20\5\0\1a\0\1b");
    assertThat(socket.getInputStream().readNBytes(19)).hasSize(19);
    FakeSession session = gateway.nextSession();
    session.pauseAfterEachMessage = true;
    StringBuilder burst = new StringBuilder();
    for (int i = 1000; i < 2000; i++) {
      burst.append("\0\5").append('0').append(i);
    }
    send(socket, burst.toString());
    socket.close();

    // Each echo goes to a closed socket, which answers with a reset.
    for (int i = 1000; i < 2000; i++) {
      session.events.expect("message " + i);
      session.later(SessionLink::resumeReading);
    }
    session.events.expect("closed");
  }

  @Test
  void linkIsUnwritableUntilTheClientHasTakenAFlush() throws Exception {
    Socket socket = logIn();
    FakeSession session = gateway.nextSession();
    int messages = fill(session);
    assertThat(ask(session, SessionLink::unsentBytes)).isBetween(1L, 70_000L);

    var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    for (int i = 0; i < messages; i++) {
      assertThat(lines.readLine()).hasSize(1008);
    }
    session.events.expect("writable");
    assertThat(ask(session, SessionLink::isWritable)).isTrue();
    assertThat(ask(session, SessionLink::unsentBytes)).isZero();
  }

  @Test
  void lastLinesArriveThoughInputWasLeftUnread() throws Exception {
    Socket socket = logIn();
    FakeSession session = gateway.nextSession();
    session.pauseAfterEachMessage = true;
    send(socket, "send a\n".repeat(5000));
    session.events.expect("message a");
    ask(session, SessionLink::isWritable); // lets the echo get in line first
    session.later(link -> link.disconnected("Bye"));
    session.events.expect("closed");
    assertThat(readToEnd(socket)).isEqualTo("message a\ndisconnected Bye\n");
  }

  @Test
  void clientThatNeitherReadsNorClosesIsClosedAnyway() throws Exception {
    logIn();
    FakeSession session = gateway.nextSession();
    fill(session);
    session.later(SessionLink::loggedOut);
    assertThat(accepted.take().closeFuture().await(Events.PATIENCE_SECONDS, TimeUnit.SECONDS))
        .isTrue();
  }

  @Test
  void abortResetsTheConnection() throws Exception {
    Socket socket = logIn();
    FakeSession session = gateway.nextSession();
    session.later(SessionLink::abort);
    session.events.expect("closed");
    assertThatThrownBy(() -> readToEnd(socket)).hasMessageContaining("reset");
  }

  @Test
  void budgetShedsTheLargestHolderOnAnotherLoop() throws Exception {
    Duration never = Duration.ofHours(1);
    start(new NetOptions(transport, 2, 2048, never, never, 100_000, never, 1000));
    Socket large = logIn();
    FakeSession largeSession = gateway.nextSession();
    Socket small = logIn();
    assertThat(gateway.nextSession().link.executor()).isNotSameAs(largeSession.link.executor());

    // Room to grow adds up to a half, so each fits alone, and the first is the larger.
    Semaphore bytesRead = countReads(accepted.take());
    send(large, "x".repeat(66_000));
    bytesRead.acquire(66_000);
    ask(largeSession, SessionLink::isWritable); // lets that run of reads end
    send(small, "send " + "x".repeat(40_000));
    assertThat(readToEnd(large)).startsWith("disconnected The server is short of memory");
    send(small, "\nlogout\n");
    assertThat(readToEnd(small)).hasSize(40_017).endsWith("goodbye\n");
  }

  @Test
  void socketsAreSetToFindADeadPeerInTime() throws Exception {
    logIn();
    ChannelConfig config = accepted.take().config();
    assertThat(config.getOption(ChannelOption.TCP_NODELAY)).isTrue();
    assertThat(config.getOption(ChannelOption.SO_KEEPALIVE)).isTrue();
    assertThat(config.getClass().getSimpleName()).startsWithIgnoringCase(transport.name());

    if (transport == TransportType.EPOLL) {
      assertThat(config.getOption(EpollChannelOption.TCP_KEEPIDLE)).isEqualTo(25);
      assertThat(config.getOption(EpollChannelOption.TCP_KEEPINTVL)).isEqualTo(4);
      assertThat(config.getOption(EpollChannelOption.TCP_KEEPCNT)).isEqualTo(3);
      assertThat(config.getOption(EpollChannelOption.TCP_USER_TIMEOUT)).isEqualTo(37_000);
    } else {
      assertThat(config.getOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE)))
          .isIn(25, null);
    }
  }

  @Test
  void portIsTakenAtBindButServedOnlyWhileAccepting() throws Exception {
    try (NetServer other = new NetServer(EmbeddedPeer.options(transport), gateway)) {
      assertThatThrownBy(() -> other.bind(address, new LineProtocol()))
          .isInstanceOf(BindException.class)
          .hasMessageContaining("in use");
      AtomicBoolean started = new AtomicBoolean();
      Events served = new Events();
      InetSocketAddress port =
          other.bind(ANY_PORT, (channel, context) -> served.add("started " + started.get()));
      connect(port, "");
      logIn(); // gives a server that accepts too early the time to do so
      started.set(true);
      other.startAccepting();
      served.expect("started true");

      other.stopAccepting();
      // NIO lets go of a closed listener only at its selector's next turn.
      assertThatThrownBy(
              () -> {
                for (int tries = 0; tries < 1000; tries++) {
                  connect(port, "");
                }
              })
          .isInstanceOf(java.net.SocketException.class);
    }
  }

  @Test
  void protocolThatThrowsLosesOnlyItsConnection() throws Exception {
    InetSocketAddress broken =
        server.bind(
            ANY_PORT,
            (channel, context) -> {
              throw new IllegalStateException("Broken on purpose");
            });
    assertThat(readToEnd(connect(broken, ""))).isEmpty();
    logIn();
  }

  @Test
  void closeRunsWaitingTasksClosesEveryoneAndFreesThePort() throws Exception {
    List<FakeSession> sessions = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      logIn();
      sessions.add(gateway.nextSession());
    }
    for (FakeSession session : sessions) {
      session.later(link -> link.message(FakeSession.bytes("last"), Delivery.RELIABLE));
    }
    server.close();
    assertThat(server.eventLoops().isTerminated()).isTrue();
    for (int i = 0; i < 20; i++) {
      assertThat(readToEnd(sockets.get(i))).isEqualTo("message last\n");
      assertThat(sessions.get(i).events.drain()).containsExactly("closed");
    }
    try (NetServer next = new NetServer(EmbeddedPeer.options(transport), gateway)) {
      assertThat(next.bind(address, new LineProtocol())).isEqualTo(address);
    }
  }

  @Test
  void adoptedChannelIsServedWithoutASocket() throws Exception {
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, LocalIoHandler.newFactory());
    try {
      Channel listener = new LocalServerChannel();
      listener
          .pipeline()
          .addLast(
              new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext ctx, Object child) {
                  server.adopt((Channel) child, new LineProtocol());
                }
              });
      loop.register(listener).sync();
      listener.bind(LocalAddress.ANY).sync();
      Channel client = new LocalChannel();
      loop.register(client).sync();
      client.connect(listener.localAddress()).sync();
      client.writeAndFlush(Unpooled.copiedBuffer("login a\nsend hi\nlogout\n", ISO_8859_1)).sync();

      FakeSession session = gateway.nextSession();
      session.events.expect("message hi", "logout", "closed");
      assertThat(session.credentials.getRemoteAddress()).isNull();
    } finally {
      loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
    }
  }
}
