package io.sgs.engine.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** A thread that does one thing again and again, and rests for as long as that says. */
final class Repeater implements AutoCloseable {
  static final Duration UNTIL_WOKEN = Duration.ofDays(1);

  private final Thread thread;
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile boolean closed;

  Repeater(String name, Supplier<Duration> step) {
    thread = new Thread(() -> run(step), name);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  void wake() {
    wakeUps.release();
  }

  private void run(Supplier<Duration> step) {
    while (!closed) {
      if (Uninterruptibles.tryAcquireUninterruptibly(wakeUps, step.get())) {
        wakeUps.drainPermits();
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    wake();
  }
}
