package io.sgs.engine.runtime;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;

/**
 * The engine's logger. Whatever SLF4J leads to may block, and printing a game's exception runs game
 * code, so the engine's threads only queue their events for one thread that logs them. When the
 * queue is full, an event is dropped and counted.
 *
 * <p>The engine's threads are those whose names start with {@code sgs-}. Any other thread is the
 * host's, as in a test or a command, and logs at once.
 */
public final class QueuedLogger extends LegacyAbstractLogger {
  static final int MAX_QUEUED = 1024;

  private static final long serialVersionUID = 1;
  private static final AtomicLong droppedInAll = new AtomicLong();
  private static final AtomicLong droppedUnreported = new AtomicLong();
  private static final ThreadPoolExecutor queue =
      new ThreadPoolExecutor(
          0, 1, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(MAX_QUEUED), LogThread::new);

  private final transient Logger target;

  private QueuedLogger(Logger target) {
    this.target = target;
    this.name = target.getName();
  }

  public static Logger of(Class<?> source) {
    return new QueuedLogger(LoggerFactory.getLogger(source));
  }

  /** Whether this thread is logging an event for another, whose MDC it has been given. */
  public static boolean isLogThread() {
    return Thread.currentThread() instanceof LogThread;
  }

  /** Counts lines that were dropped, here or further on the way to the reader. */
  public static void countDropped(long lines) {
    droppedInAll.addAndGet(lines);
  }

  public static long dropped() {
    return droppedInAll.get();
  }

  /** Waits until what is queued has been logged, or the time has run out. */
  public static void flush(Duration timeout) {
    var reached = new CountDownLatch(1);
    long start = System.nanoTime();
    try {
      // A queue that is full has a thread, which takes whatever is put there.
      if (offer(reached::countDown)
          || queue.getQueue().offer(reached::countDown, timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        var unused =
            reached.await(start + timeout.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean offer(Runnable task) {
    try {
      queue.execute(task);
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable cause) {
    String thread = Thread.currentThread().getName();
    Runnable event = () -> logNow(level, format, arguments, cause);
    if (!thread.startsWith("sgs-")) {
      event.run();
      return;
    }
    Map<String, String> mdc = MDC.getCopyOfContextMap();
    if (!offer(() -> logFor(thread, mdc == null ? Map.of() : mdc, event))) {
      droppedUnreported.incrementAndGet();
      countDropped(1);
    }
  }

  /** SLF4J has no way to say which thread an event came from, so this one takes its name. */
  private static void logFor(String thread, Map<String, String> mdc, Runnable event) {
    Thread.currentThread().setName(thread);
    MDC.setContextMap(mdc);
    try {
      event.run();
    } finally {
      MDC.clear();
      Thread.currentThread().setName(LogThread.NAME);
    }
    long dropped = droppedUnreported.getAndSet(0);
    if (dropped > 0) {
      LoggerFactory.getLogger(QueuedLogger.class)
          .warn("{} log events were dropped, because the log did not keep up.", dropped);
    }
  }

  private void logNow(
      Level level,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable cause) {
    Object[] values = arguments == null ? new Object[0] : arguments;
    try {
      target.atLevel(level).setCause(cause).log(format, values);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError unprintable) {
      target.atLevel(level).setCause(printable(cause)).log(format, values);
    }
  }

  /** A game's exception may fail in getMessage, as when that follows a managed reference. */
  private static @Nullable Throwable printable(@Nullable Throwable thrown) {
    if (thrown == null) {
      return null;
    }
    var standIn = new Throwable(thrown.getClass().getName() + ", whose message cannot be read");
    standIn.setStackTrace(thrown.getStackTrace());
    return standIn;
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  public boolean isTraceEnabled() {
    return target.isTraceEnabled();
  }

  @Override
  public boolean isDebugEnabled() {
    return target.isDebugEnabled();
  }

  @Override
  public boolean isInfoEnabled() {
    return target.isInfoEnabled();
  }

  @Override
  public boolean isWarnEnabled() {
    return target.isWarnEnabled();
  }

  @Override
  public boolean isErrorEnabled() {
    return target.isErrorEnabled();
  }

  private static final class LogThread extends Thread {
    static final String NAME = "sgs-log";

    LogThread(Runnable body) {
      super(body, NAME);
      setDaemon(true);
    }
  }
}
