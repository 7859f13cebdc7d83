package io.sgs.engine.net;

import io.netty.buffer.PooledByteBufAllocator;

/**
 * The pool from which connections borrow buffers. Netty's default, the adaptive allocator, makes
 * garbage for each buffer from JDK 25 on, and this one does not. A pool cannot be closed, so all
 * servers in a JVM share one.
 */
final class BufferPool {
  private static final int PAGE_BYTES = 8192;

  /** A chunk has 512 KiB. Each loop keeps one for good, and Netty's 4 MiB would mostly lie idle. */
  private static final int PAGES_PER_CHUNK_LOG2 = 6;

  private static final int ARENAS = Runtime.getRuntime().availableProcessors();

  static final PooledByteBufAllocator SHARED =
      new PooledByteBufAllocator(
          /* preferDirect= */ true,
          ARENAS,
          ARENAS,
          PAGE_BYTES,
          PAGES_PER_CHUNK_LOG2,
          PooledByteBufAllocator.defaultSmallCacheSize(),
          PooledByteBufAllocator.defaultNormalCacheSize(),
          /* useCacheForAllThreads= */ false);

  private BufferPool() {}
}
