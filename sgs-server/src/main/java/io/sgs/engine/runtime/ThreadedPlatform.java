package io.sgs.engine.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the engine on real threads and the system's clocks. */
public final class ThreadedPlatform implements Platform {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  @GuardedBy("this")
  private ClassLoader gameLoader;

  /** The threads that are within {@link #callWith}. */
  @GuardedBy("this")
  private final Set<Thread> pinned = new HashSet<>();

  private final Clock clock;
  private final Duration longestPause;
  private final List<Watchdog> watchdogs = new CopyOnWriteArrayList<>();
  private final List<Runnable> stoppers = new CopyOnWriteArrayList<>();
  private final List<StallDetector.Part> stages = new CopyOnWriteArrayList<>();
  private volatile Consumer<Throwable> fatal = failure -> {};
  private volatile boolean closed;

  /**
   * Threads get {@code gameLoader} as their context class loader, where libraries look for a game's
   * classes.
   */
  public ThreadedPlatform(ClassLoader gameLoader) {
    this(gameLoader, Clock.SYSTEM, Duration.ZERO);
  }

  /** The clock must keep pace with the system's, except across a debugger's pauses. */
  public ThreadedPlatform(ClassLoader gameLoader, Clock clock, Duration longestPause) {
    this.gameLoader = gameLoader;
    this.clock = clock;
    this.longestPause = longestPause;
  }

  @Override
  public long nanoTime() {
    return clock.nanoTime();
  }

  @Override
  public long wallMillis() {
    return clock.wallMillis();
  }

  @Override
  public boolean isDebugged() {
    return clock.isDebugged();
  }

  @Override
  public Duration longestPause() {
    return longestPause;
  }

  /** Whether a transaction or a tick is far past its time limit, and still running. */
  public boolean hasStuckWorker() {
    return watchdogs.stream().anyMatch(Watchdog::seesStuckWorker);
  }

  @Override
  public long randomSeed() {
    return ThreadLocalRandom.current().nextLong();
  }

  @Override
  public int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public Signal startStage(String name, Stage stage) {
    var thread = new StageThread(stage, body -> newThread(name, body, 0));
    stoppers.add(thread::stop);
    stages.add(thread.asPart());
    if (closed) {
      thread.stop(); // A stage may start another while they are being stopped.
    }
    return thread;
  }

  /** The stages so far, each of which stalls if one of its steps does not end. */
  public List<StallDetector.Part> stages() {
    return stages;
  }

  @Override
  public Signal startWorkers(WorkSource source, int threads, int maxStuck) {
    var numbers = new AtomicInteger();
    var pool =
        new WorkerPool(
            source,
            body ->
                newThread(
                    source.name() + "-" + numbers.incrementAndGet(), body, WorkerPool.STACK_BYTES));
    stoppers.add(pool::stop);
    for (int i = 0; i < threads; i++) {
      pool.addWorker();
    }
    var watchdog = new Watchdog(pool, this, threads, maxStuck);
    watchdogs.add(watchdog);
    pool.watchdog.bind(startStage("watchdog", watchdog));
    return pool;
  }

  @Override
  public boolean hasThreads() {
    return true;
  }

  @Override
  public <T extends @Nullable Object> T withStandIn(Supplier<T> wait) {
    return WorkerPool.withStandIn(wait);
  }

  @Override
  public boolean keepsRealTime() {
    return true;
  }

  @Override
  public Executor startPool(String name, int threads, int maxQueued) {
    var numbers = new AtomicInteger();
    var pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(maxQueued),
            body -> newThread(name + "-" + numbers.incrementAndGet(), body, 0));
    pool.allowCoreThreadTimeOut(true);
    stoppers.add(pool::shutdownNow);
    return pool;
  }

  @Override
  public boolean await(BooleanSupplier condition, Duration timeout) {
    long start = nanoTime();
    while (!condition.getAsBoolean()) {
      if (nanoTime() - start > timeout.toNanos()) {
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }

  @Override
  public <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    return future.join();
  }

  /** Netty's threads are not made here, but they inherit the loader and are named as ours are. */
  @Override
  public synchronized void replaceGameLoader(ClassLoader loader) {
    for (Thread thread : Threads.withContextLoader(gameLoader)) {
      if ((Threads.isOurs(thread) || Threads.isShared(thread)) && !pinned.contains(thread)) {
        thread.setContextClassLoader(loader);
      }
    }
    gameLoader = loader;
  }

  @Override
  public <T extends @Nullable Object> T callWith(ClassLoader loader, Callable<T> code)
      throws Exception {
    Thread thread = Thread.currentThread();
    synchronized (this) {
      pinned.add(thread);
      thread.setContextClassLoader(loader);
    }
    try {
      return code.call();
    } finally {
      synchronized (this) {
        pinned.remove(thread);
        thread.setContextClassLoader(gameLoader);
      }
    }
  }

  @Override
  public void onFatal(Consumer<Throwable> handler) {
    fatal = handler;
  }

  @Override
  public void close() {
    closed = true;
    stoppers.forEach(Runnable::run);
  }

  private synchronized Thread newThread(String name, Runnable body, long stackBytes) {
    var thread = new Thread(null, body, "sgs-" + name, stackBytes);
    thread.setDaemon(true);
    thread.setContextClassLoader(gameLoader);
    thread.setUncaughtExceptionHandler((dead, failure) -> fatal.accept(failure));
    return thread;
  }
}
