package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import org.junit.jupiter.api.Test;

class WatchdogTest {
  private static final long NOW_NANOS = 1000;

  /** A worker may begin an attempt just after the watchdog has read the clock. */
  @Test
  void attemptWithNoLimitThatHasOnlyJustBegunIsLeftAlone() {
    var pool = new WorkerPool(new NoWork(), unused -> new Thread(() -> {}));
    pool.addWorker();
    pool.workers().get(0).status.show(new Unlimited(NOW_NANOS + 8));

    new Watchdog(pool, new StoppedClock(), 1, 0).step();

    assertThat(pool.workers()).hasSize(1);
  }

  record Unlimited(long startedNanos) implements WorkerStatus.Activity {
    @Override
    public long limitNanos() {
      return Long.MAX_VALUE;
    }

    @Override
    public void expire() {
      fail("It was timed out.");
    }

    @Override
    public String describe() {
      return "A step of the boot";
    }
  }

  private static final class NoWork implements WorkSource {
    @Override
    public boolean runSlice(WorkerStatus status) {
      return false;
    }

    @Override
    public boolean needsAnotherWorker(int awake, long waitingNanos) {
      return waitingNanos > awake * 8_000_000L;
    }

    @Override
    public int ready() {
      return 0;
    }
  }

  private static final class StoppedClock implements Clock {
    @Override
    public long nanoTime() {
      return NOW_NANOS;
    }

    @Override
    public long wallMillis() {
      return 0;
    }
  }
}
