package io.sgs.engine.runtime;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Steps one stage on a thread of its own, sleeping in between. */
final class StageThread implements Signal {
  private final Stage stage;
  private final Thread thread;
  private volatile boolean signalled;
  private volatile boolean sleeping;
  private volatile boolean stopped;
  private final AtomicLong steps = new AtomicLong();

  StageThread(Stage stage, ThreadFactory threads) {
    this.stage = stage;
    this.thread = threads.newThread(this::run);
    thread.start();
  }

  @Override
  public void wake() {
    if (!signalled) {
      signalled = true;
      if (sleeping) {
        LockSupport.unpark(thread);
      }
    }
  }

  StallDetector.Part asPart() {
    return new StallDetector.Part(
        "the thread " + thread.getName(), () -> !sleeping && !stopped, steps::get);
  }

  /** Waits for the current step, but not for ever: a hung disk must not hold up an exit. */
  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    if (Thread.currentThread() != thread) {
      Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(2));
    }
  }

  private void run() {
    while (!stopped) {
      signalled = false;
      long delayNanos = stage.step();
      steps.lazySet(steps.getPlain() + 1);
      if (delayNanos > 0) {
        sleeping = true;
        if (!signalled && !stopped) {
          LockSupport.parkNanos(delayNanos);
        }
        sleeping = false;
      }
    }
  }
}
