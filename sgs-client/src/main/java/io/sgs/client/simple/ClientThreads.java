package io.sgs.client.simple;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The daemon threads that all clients share. Each starts when it is first needed. */
final class ClientThreads {
  private static final int MAX_THREADS = 4;

  static final EventLoopGroup LOOPS =
      new MultiThreadIoEventLoopGroup(
          Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()),
          new DefaultThreadFactory("sgs-client", true),
          NioIoHandler.newFactory());

  /** Looking a name up blocks, which a loop must not. Each client queues one look-up at most. */
  static final Executor LOOKUPS = newLookupPool();

  private ClientThreads() {}

  private static Executor newLookupPool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("sgs-client-lookup", true));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
