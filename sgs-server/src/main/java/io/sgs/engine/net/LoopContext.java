package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.EventLoop;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The state that the connections of one event loop share. Only that loop may use it. */
final class LoopContext implements ProtocolContext {
  private final EventLoop loop;
  private final NetOptions options;
  private final SessionGateway gateway;
  private final QuietLog failures;
  private final ConnectionWatches watches;

  // An identity set and one shared listener cost a fraction of what a ChannelGroup does.
  private final Set<Channel> connections = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ChannelFutureListener forget = closed -> forget(closed.channel());
  private final CompletableFuture<@Nullable Void> emptied = new CompletableFuture<>();
  private boolean stopping;

  LoopContext(
      EventLoop loop,
      NetOptions options,
      SessionGateway gateway,
      InputBudget budget,
      QuietLog failures) {
    this.loop = loop;
    this.options = options;
    this.gateway = gateway;
    this.failures = failures;
    this.watches =
        new ConnectionWatches(
            loop, budget, cause -> failures.warn(() -> "A protocol failed at a limit.", cause));
  }

  /** Gives a newly registered connection to its protocol. */
  void serve(Channel channel, SessionProtocol protocol) {
    serve(channel, protocol, forget);
  }

  /**
   * Gives a newly registered connection to its protocol. When the connection closes, {@code
   * onClose} must call {@link #forget}.
   */
  void serve(Channel channel, SessionProtocol protocol, ChannelFutureListener onClose) {
    assert loop.inEventLoop();
    channel.closeFuture().addListener(onClose);
    if (stopping) {
      closeAtOnce(channel);
      return;
    }
    connections.add(channel);
    try {
      protocol.accept(channel, this);
    } catch (RuntimeException | Error e) {
      logFailure(channel, e);
      closeAtOnce(channel);
    }
  }

  /** Asks every connection to close, which completes {@link #emptied} in the end. */
  @SuppressWarnings("FutureReturnValueIgnored") // Each close future has a listener.
  void stop() {
    assert loop.inEventLoop();
    stopping = true;
    for (Channel channel : List.copyOf(connections)) {
      channel.flush().close();
    }
    if (connections.isEmpty()) {
      emptied.complete(null);
    }
  }

  /**
   * Returns a future that completes when the last connection has closed after {@link #stop}. Any
   * thread may wait for it.
   */
  CompletableFuture<@Nullable Void> emptied() {
    return emptied;
  }

  void closeRemaining() {
    assert loop.inEventLoop();
    List.copyOf(connections).forEach(LoopContext::closeAtOnce);
  }

  /** Closes a socket directly, because the handlers in its pipeline might delay the close. */
  static void closeAtOnce(Channel channel) {
    channel.unsafe().close(channel.unsafe().voidPromise());
  }

  void forget(Channel channel) {
    assert loop.inEventLoop();
    connections.remove(channel);
    if (stopping && connections.isEmpty()) {
      emptied.complete(null);
    }
  }

  @Override
  public SessionGateway gateway() {
    return gateway;
  }

  @Override
  public Duration loginTimeout() {
    return options.loginTimeout();
  }

  @Override
  public Duration partialFrameTimeout() {
    return options.partialFrameTimeout();
  }

  @Override
  public Duration deadPeerTimeout() {
    return options.deadPeerTimeout();
  }

  @Override
  public ConnectionWatch watch(ConnectionWatch.Listener listener) {
    return watches.open(listener);
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress(Channel channel) {
    return RemoteAddress.of(channel);
  }

  @Override
  public void logFailure(Channel channel, Throwable cause) {
    failures.warn(() -> "The connection from " + remoteAddress(channel) + " failed.", cause);
  }
}
