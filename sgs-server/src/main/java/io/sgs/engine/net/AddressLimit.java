package io.sgs.engine.net;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.channel.Channel;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Keeps each client address to a number of connections, over all the ports that it guards. */
public final class AddressLimit {
  static final String TOO_MANY = "There are too many connections from your address.";

  /**
   * How many connections past the limit are told why they are refused. The rest are closed at once,
   * so that one address cannot use up the server's room for refused connections.
   */
  static final int MAX_REFUSED = 8;

  /** One IPv6 subscriber has a whole network of addresses. */
  private static final int IPV6_NETWORK_BYTES = 8;

  private final int max;

  @GuardedBy("this")
  private final Map<ByteBuffer, Counts> byNetwork = new HashMap<>();

  private final QuietLog refusals =
      new QuietLog(QueuedLogger.of(AddressLimit.class), System::nanoTime);

  private enum Verdict {
    ADMITTED,
    REFUSED,
    DROPPED
  }

  private static final class Counts {
    int admitted;
    int refused;
  }

  /** With a {@code max} of 0 there is no limit, and nothing is kept for any address. */
  public AddressLimit(int max) {
    this.max = max;
  }

  /**
   * Applies the limit to {@code next}. Any {@link ProxyProtocol} must wrap the result, because it
   * learns the client's address.
   */
  public SessionProtocol guard(SessionProtocol next) {
    return guard(next, client -> false);
  }

  /** As {@link #guard(SessionProtocol)}, but connections from {@code exempt} are not counted. */
  public SessionProtocol guard(SessionProtocol next, Predicate<InetSocketAddress> exempt) {
    return max == 0 ? next : (channel, context) -> accept(channel, context, next, exempt);
  }

  private void accept(
      Channel channel,
      ProtocolContext context,
      SessionProtocol next,
      Predicate<InetSocketAddress> exempt) {
    InetSocketAddress client = context.remoteAddress(channel);
    if (client == null || client.isUnresolved() || exempt.test(client)) {
      next.accept(channel, context);
      return;
    }
    byte[] bytes = client.getAddress().getAddress();
    var network = ByteBuffer.wrap(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
    Verdict verdict = enter(network);
    if (verdict != Verdict.DROPPED) {
      channel.closeFuture().addListener(closed -> leave(network, verdict));
    }
    if (verdict == Verdict.ADMITTED) {
      next.accept(channel, context);
      return;
    }
    refusals.warn(
        () ->
            ("%s has %d connections, and is refused more. If it is a proxy, list it in"
                    + " sgs.web.forwarded.proxies or turn the port's proxy setting on;"
                    + " if many players share it, raise sgs.net.connections.per.address.")
                .formatted(client.getAddress().getHostAddress(), max),
        null);
    if (verdict == Verdict.REFUSED) {
      next.accept(channel, new RefusingContext(channel, context, TOO_MANY));
    } else {
      // The close is deferred, because the caller may still be setting the connection up.
      channel.eventLoop().execute(() -> LoopContext.closeAtOnce(channel));
    }
  }

  private synchronized Verdict enter(ByteBuffer network) {
    Counts counts = byNetwork.computeIfAbsent(network, first -> new Counts());
    if (counts.admitted < max) {
      counts.admitted++;
      return Verdict.ADMITTED;
    }
    if (counts.refused < MAX_REFUSED) {
      counts.refused++;
      return Verdict.REFUSED;
    }
    return Verdict.DROPPED;
  }

  private synchronized void leave(ByteBuffer network, Verdict verdict) {
    Counts counts = requireNonNull(byNetwork.get(network));
    if (verdict == Verdict.ADMITTED) {
      counts.admitted--;
    } else {
      counts.refused--;
    }
    if (counts.admitted + counts.refused == 0) {
      byNetwork.remove(network);
    }
  }
}
