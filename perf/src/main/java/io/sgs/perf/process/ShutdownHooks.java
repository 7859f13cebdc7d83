package io.sgs.perf.process;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What must be cleared away, newest first, if this process is stopped by a signal. */
public final class ShutdownHooks {
  private static final Deque<Runnable> CLEANUPS = new ConcurrentLinkedDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> CLEANUPS.forEach(Runnable::run)));
  }

  private ShutdownHooks() {}

  /** Returns an action that does the clean-up now instead. It may be run more than once. */
  public static Runnable register(Runnable cleanup) {
    CLEANUPS.addFirst(cleanup);
    return () -> {
      cleanup.run();
      CLEANUPS.remove(cleanup);
    };
  }
}
