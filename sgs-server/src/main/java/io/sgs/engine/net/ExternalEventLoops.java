package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Serves connections as a {@link NetServer} does, on event loops that the caller owns and runs. */
public final class ExternalEventLoops {
  private final NetOptions options;
  private final SessionGateway gateway;
  private final InputBudget budget;
  private final QuietLog failures =
      new QuietLog(QueuedLogger.of(ExternalEventLoops.class), System::nanoTime);
  private final Map<EventLoop, LoopContext> contexts = new ConcurrentHashMap<>();

  public ExternalEventLoops(NetOptions options, SessionGateway gateway) {
    this.options = options;
    this.gateway = gateway;
    this.budget = new InputBudget(options.partialFrameBudgetBytes());
  }

  /** Call this on the loop that the channel is registered with. */
  public void serve(Channel channel, SessionProtocol protocol) {
    contexts
        .computeIfAbsent(
            channel.eventLoop(), loop -> new LoopContext(loop, options, gateway, budget, failures))
        .serve(channel, protocol);
  }
}
