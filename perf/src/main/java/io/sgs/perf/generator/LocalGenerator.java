package io.sgs.perf.generator;

import com.google.common.collect.Iterables;
import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.sgs.perf.wire.Sockets;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Runs its share of a load in this process, one {@link Shard} to a thread. */
public final class LocalGenerator implements Generator {
  private final List<Shard> shards = new ArrayList<>();
  private final Runnable releaseLoops;
  private final long socketRoom;

  private LocalGenerator(
      Plan plan,
      Script script,
      Transport transport,
      Iterable<? extends EventExecutor> loops,
      long socketRoom,
      Runnable releaseLoops) {
    int count = Iterables.size(loops);
    for (var loop : loops) {
      shards.add(new Shard((EventLoop) loop, plan, script, transport, shards.size(), count));
    }
    this.socketRoom = socketRoom;
    this.releaseLoops = releaseLoops;
  }

  /** A generator with sockets and threads of its own. */
  public static Generator overSockets(
      Plan plan, Script script, int threads, List<InetAddress> sources) {
    var dialer = new Dialer(plan.endpoint(), sources);
    Transport transport =
        switch (plan.endpoint().transport()) {
          case Endpoint.TCP, Endpoint.TLS -> new TcpTransport(plan.endpoint(), dialer);
          case Endpoint.WEB_SOCKET -> new WebTransport(plan, dialer, threads, WebSocketLink::open);
          case Endpoint.STREAMED -> new WebTransport(plan, dialer, threads, StreamedLink::open);
          case Endpoint.POLLED -> new WebTransport(plan, dialer, threads, PolledLink::open);
          case Endpoint.QUIC -> new QuicTransport(plan.endpoint());
          case Endpoint.COLYSEUS -> {
            int roomSize = plan.shape().channelSize();
            yield new WebTransport(
                plan, dialer, threads, (client, pool) -> ColyseusLink.open(client, pool, roomSize));
          }
          default ->
              throw new IllegalArgumentException(
                  "This generator has no transport named " + plan.endpoint().transport() + ".");
        };
    EventLoopGroup loops = Sockets.newLoops(threads, "generator");
    return new LocalGenerator(
        plan,
        script,
        transport,
        loops,
        freeFiles(),
        () -> loops.shutdownGracefully(0, 10, TimeUnit.SECONDS).awaitUninterruptibly());
  }

  /** A generator that needs no sockets, on threads that belong to someone else. */
  public static Generator onLoops(
      Plan plan, Script script, Transport transport, EventLoopGroup loops) {
    return new LocalGenerator(plan, script, transport, loops, Integer.MAX_VALUE, () -> {});
  }

  /** How many more files this process may open. */
  public static long freeFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean os
        ? Math.min(
            Integer.MAX_VALUE, os.getMaxFileDescriptorCount() - os.getOpenFileDescriptorCount())
        : Integer.MAX_VALUE;
  }

  @Override
  public void obey(Order order) {
    onEveryShard(
        shard -> {
          shard.obey(order);
          return shard;
        });
  }

  @Override
  public Tally poll() {
    var total = new Tally();
    onEveryShard(Shard::poll).forEach(total::merge);
    total.add(Count.SOCKET_ROOM, socketRoom);
    return total;
  }

  @Override
  public void close() {
    onEveryShard(
        shard -> {
          shard.close();
          return shard;
        });
    releaseLoops.run();
  }

  private <T> List<T> onEveryShard(Function<Shard, T> action) {
    List<CompletableFuture<T>> results =
        shards.stream()
            .map(shard -> CompletableFuture.supplyAsync(() -> action.apply(shard), shard.loop()))
            .toList();
    try {
      return results.stream().map(result -> result.orTimeout(2, TimeUnit.MINUTES).join()).toList();
    } catch (CompletionException e) {
      throw new IllegalStateException(
          e.getCause() instanceof TimeoutException
              ? "A generator thread has been stuck for 2 minutes. A bot must not block."
              : "A generator thread failed: " + e.getCause(),
          e);
    }
  }
}
