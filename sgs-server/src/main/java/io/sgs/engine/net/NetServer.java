package io.sgs.engine.net;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.ThreadAwareExecutor;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Owns the server's ports and event loops. Any thread may call it, except one of those loops. */
public final class NetServer implements AutoCloseable {
  private static final Logger log = QueuedLogger.of(NetServer.class);

  private static final int ACCEPTS_PER_TURN = 64;
  private static final long CLOSE_GRACE_MILLIS = 500;
  private static final long STOP_MILLIS = 5_000;

  private final NetOptions options;
  private final SessionGateway gateway;
  private final SocketTransport sockets;
  private final InputBudget budget;
  private final ConnectionLimit limit;
  // All sockets share these listeners, because one for each would make an idle session larger.
  private final ChannelFutureListener admittedClosed = closed -> forget(closed.channel(), true);
  private final ChannelFutureListener refusedClosed = closed -> forget(closed.channel(), false);
  private final RecvByteBufAllocator localReadBuffers;
  private final QuietLog connectionFailures = new QuietLog(log, System::nanoTime);
  private final QuietLog acceptFailures = new QuietLog(log, System::nanoTime);
  private final Map<EventLoop, LoopContext> contexts = new ConcurrentHashMap<>();
  private final Map<EventLoop, RegistrationQueue> registrations = new ConcurrentHashMap<>();
  private final Map<Executor, RecvByteBufAllocator> readBuffers = new ConcurrentHashMap<>();
  private final CompletableFuture<Throwable> loopFailure = new CompletableFuture<>();
  private final EventLoopGroup loops;

  /**
   * Accepting has its own loop, so that the kernel's backlog drains however busy the others are.
   */
  private final EventLoopGroup acceptLoop;

  @GuardedBy("this")
  private final List<Channel> listeners = new ArrayList<>();

  @GuardedBy("this")
  private @Nullable EventLoopGroup localLoops;

  private volatile boolean accepting; // It is written under this object's lock.

  @GuardedBy("this")
  private boolean closed;

  /**
   * Creates the event loops. No port is open yet.
   *
   * @throws IllegalArgumentException if the options demand epoll and it does not load
   */
  public NetServer(NetOptions options, SessionGateway gateway) {
    this.options = options;
    this.gateway = gateway;
    sockets = new SocketTransport(options.transport(), options.deadPeerTimeout());
    budget = new InputBudget(options.partialFrameBudgetBytes());
    limit = new ConnectionLimit(options.maxConnections());
    localReadBuffers =
        new FixedRecvByteBufAllocator(options.readBufferBytes())
            .maxMessagesPerRead(FairIoHandler.READS_PER_TURN);
    acceptLoop = newLoops("sgs-accept", 1, sockets.ioHandlers());
    loops = newLoops("sgs-net", options.threads(), this::newFairIo);
    addContexts(loops);
  }

  private EventLoopGroup newLoops(String name, int threads, IoHandlerFactory handlers) {
    return EventLoops.create(
        threads, new DefaultThreadFactory(name), handlers, loopFailure::complete);
  }

  private IoHandler newFairIo(ThreadAwareExecutor loop) {
    var io =
        new FairIoHandler(
            sockets.ioHandlers().newHandler(loop),
            System::nanoTime,
            cause -> connectionFailures.warn(() -> "Cannot serve a connection.", cause));
    readBuffers.put(loop, io.readBuffers(options.readBufferBytes()));
    return io;
  }

  private void addContexts(EventLoopGroup group) {
    for (EventExecutor executor : group) {
      EventLoop loop = (EventLoop) executor;
      contexts.put(loop, new LoopContext(loop, options, gateway, budget, connectionFailures));
    }
  }

  /**
   * Takes the port. Connections wait in the kernel until {@link #startAccepting}.
   *
   * @return the address, with the real port in place of 0
   * @throws java.net.BindException if the port is in use or forbidden, or the address not ours
   */
  public synchronized InetSocketAddress bind(InetSocketAddress address, SessionProtocol protocol)
      throws IOException {
    requireOpen();
    if (address.isUnresolved()) {
      throw new UnknownHostException(address.getHostString());
    }
    Channel listener = sockets.newListener();
    ChannelConfig config = listener.config();
    config.setAutoRead(accepting);
    config.setOption(ChannelOption.SO_REUSEADDR, true);
    config.setOption(ChannelOption.SO_BACKLOG, Integer.MAX_VALUE); // The kernel caps this.
    config.setRecvByteBufAllocator(
        new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(ACCEPTS_PER_TURN));
    Initializer initializer = new Initializer(protocol, true);
    listener.pipeline().addLast(new Acceptor(initializer::registerInTurn, limit, acceptFailures));
    acceptLoop.register(listener).syncUninterruptibly();
    Throwable failure = listener.bind(address).awaitUninterruptibly().cause();
    if (failure != null) {
      listener.close().awaitUninterruptibly();
      // Epoll has an exception class of its own, and callers should get the same one from both
      // transports.
      IOException refusal = new java.net.BindException(failure.getMessage());
      refusal.initCause(failure);
      throw refusal;
    }
    listeners.add(listener);
    int port = ((InetSocketAddress) listener.localAddress()).getPort();
    return new InetSocketAddress(address.getAddress(), port);
  }

  public synchronized void startAccepting() {
    accepting = true;
    listeners.forEach(listener -> listener.config().setAutoRead(true));
  }

  /** Gives up the ports. Open connections carry on. */
  public synchronized void stopAccepting() {
    accepting = false;
    listeners.forEach(listener -> listener.close().awaitUninterruptibly());
    listeners.clear();
    registrations.values().forEach(RegistrationQueue::discard);
  }

  /**
   * Serves a channel that has no socket behind it, and that reports the end of each run of reads as
   * sockets do. It joins {@link #eventLoops}, unless it is one of Netty's {@link LocalChannel}s,
   * which cannot share a loop with sockets and get as many loops of their own.
   */
  public void adopt(Channel unregistered, SessionProtocol protocol) {
    new Initializer(protocol, false).register(unregistered, loopsFor(unregistered).next());
  }

  /**
   * Returns unbound UDP sockets for one port, each registered with a loop of its own. They close
   * with the loops.
   */
  public synchronized List<DatagramChannel> newDatagramSockets() {
    requireOpen();
    List<DatagramChannel> group = sockets.newDatagramSockets(options.threads());
    for (DatagramChannel socket : group) {
      socket.config().setAllocator(BufferPool.SHARED);
      loops.register(socket).syncUninterruptibly();
    }
    return group;
  }

  /** Whether a connection that no listening socket of ours accepts may begin now. */
  public boolean mayAccept() {
    return accepting && limit.mayAccept();
  }

  /** Serves such a connection, and counts it as a socket. Call this on the connection's loop. */
  public void accept(Channel registered, SessionProtocol protocol) {
    limit.opened();
    admit(registered, protocol);
  }

  private void admit(Channel connection, SessionProtocol protocol) {
    if (limit.admit()) {
      contextOf(connection).serve(connection, protocol, admittedClosed);
      return;
    }
    SessionProtocol refusing =
        (channel, context) ->
            protocol.accept(channel, new RefusingContext(channel, context, ConnectionLimit.FULL));
    contextOf(connection).serve(connection, refusing, refusedClosed);
  }

  private synchronized EventLoopGroup loopsFor(Channel channel) {
    requireOpen();
    if (!(channel instanceof LocalChannel)) {
      return loops;
    }
    if (localLoops == null) {
      localLoops = newLoops("sgs-local", options.threads(), LocalIoHandler.newFactory());
      addContexts(localLoops);
    }
    return localLoops;
  }

  public EventLoopGroup eventLoops() {
    return loops;
  }

  /**
   * Returns a future of the first fault of an event loop, after which the server must be closed.
   */
  public CompletableFuture<Throwable> failure() {
    return loopFailure;
  }

  public int maxConnections() {
    return options.maxConnections();
  }

  private LoopContext contextOf(Channel channel) {
    return requireNonNull(contexts.get(channel.eventLoop()));
  }

  private void forget(Channel socket, boolean wasAdmitted) {
    limit.closed(wasAdmitted);
    contextOf(socket).forget(socket);
  }

  /** Returns the direct memory of the buffer pool, which all servers in this JVM share. */
  public static long pooledDirectBytes() {
    return BufferPool.SHARED.metric().usedDirectMemory();
  }

  /**
   * Runs the tasks already handed to the loops, gives the connections half a second to take their
   * last bytes and close, closes the rest, and ends the threads.
   */
  @Override
  public void close() {
    List<EventLoopGroup> groups = new ArrayList<>(List.of(acceptLoop, loops));
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      stopAccepting();
      if (localLoops != null) {
        groups.add(localLoops);
      }
    }
    onEveryLoop(LoopContext::stop);
    CompletableFuture.allOf(
            contexts.values().stream().map(LoopContext::emptied).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, CLOSE_GRACE_MILLIS, TimeUnit.MILLISECONDS)
        .join();
    onEveryLoop(LoopContext::closeRemaining);
    groups.stream()
        .map(group -> group.shutdownGracefully(0, STOP_MILLIS, TimeUnit.MILLISECONDS))
        .toList()
        .forEach(stopped -> stopped.awaitUninterruptibly(STOP_MILLIS));
  }

  private void onEveryLoop(Consumer<LoopContext> action) {
    contexts.entrySet().stream()
        .map(entry -> entry.getKey().submit(() -> action.accept(entry.getValue())))
        .toList()
        .forEach(done -> done.awaitUninterruptibly(STOP_MILLIS));
  }

  @GuardedBy("this")
  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The server is closed.");
    }
  }

  /** Sets a connection up on its own loop, so that the accept thread does nothing but accept. */
  private final class Initializer extends ChannelInitializer<Channel> {
    private final SessionProtocol protocol;
    private final boolean isSocket;

    Initializer(SessionProtocol protocol, boolean isSocket) {
      this.protocol = protocol;
      this.isSocket = isSocket;
    }

    void registerInTurn(Channel socket) {
      EventLoop loop = loops.next();
      registrations
          .computeIfAbsent(loop, RegistrationQueue::new)
          .add(socket, () -> register(socket, loop));
    }

    void register(Channel channel, EventLoop loop) {
      channel.config().setAllocator(BufferPool.SHARED);
      channel.config().setRecvByteBufAllocator(readBuffers.getOrDefault(loop, localReadBuffers));
      channel.pipeline().addLast(this);
      loop.register(channel)
          .addListener(
              registered -> {
                if (!registered.isSuccess()) {
                  connectionFailures.warn(() -> "Cannot serve a connection.", registered.cause());
                  channel.unsafe().closeForcibly();
                  if (isSocket) {
                    limit.closed(false);
                  }
                }
              });
    }

    @Override
    protected void initChannel(Channel channel) {
      if (!isSocket) {
        contextOf(channel).serve(channel, protocol);
        return;
      }
      try {
        sockets.configure(channel.config());
      } catch (ChannelException e) {
        // Some systems refuse options on a connection that its peer has already reset.
        log.debug("Cannot set up the connection from {}", channel.remoteAddress(), e);
        LoopContext.closeAtOnce(channel);
        limit.closed(false);
        return;
      }
      admit(channel, protocol);
    }
  }
}
