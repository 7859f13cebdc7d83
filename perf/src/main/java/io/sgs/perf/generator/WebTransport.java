package io.sgs.perf.generator;

import io.netty.channel.EventLoop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Links that begin with HTTP, and each shard's pool of connections for their short requests. */
public final class WebTransport implements Transport {
  /** All the pools of a crowd together. Beside 19,000 clients, it fits in 20,000 open files. */
  public static final int SHARED_CONNECTIONS = 256;

  /** The most that every server takes in one WebSocket frame or request. */
  static final int MAX_PIECE_BYTES = 64 << 10;

  private final Dialer dialer;
  private final @Nullable String token;
  private final int connectionsPerShard;
  private final BiFunction<Client, HttpPool, Link> opener;
  private final Map<EventLoop, HttpPool> pools = new ConcurrentHashMap<>();

  WebTransport(Plan plan, Dialer dialer, int threads, BiFunction<Client, HttpPool, Link> opener) {
    this.dialer = dialer;
    this.token = plan.endpoint().token();
    this.connectionsPerShard = Math.max(1, SHARED_CONNECTIONS / (threads * plan.count()));
    this.opener = opener;
  }

  @Override
  public Link connect(Client client, EventLoop loop) {
    return opener.apply(client, pool(loop));
  }

  @Override
  public @Nullable BackEnd newBackEnd(EventLoop loop) {
    return token == null ? null : new BackEnd(pool(loop), token);
  }

  private HttpPool pool(EventLoop loop) {
    return pools.computeIfAbsent(loop, unused -> new HttpPool(dialer, loop, connectionsPerShard));
  }
}
