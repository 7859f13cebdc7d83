package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Racers;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each piece of work is the last until it is done, so no later signal can make up for a lost one.
 */
class WakeUpStressTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aStageNeverSleepsThroughASignal(int signallers) throws Exception {
    var asked = new AtomicLong();
    var seen = new AtomicLong();
    var lingering = new SplittableRandom(-1);
    var thread =
        new StageThread(
            () -> {
              seen.set(asked.get());
              Racers.jitter(lingering); // Lets a signal come after the look and before the sleep.
              return Stage.IDLE;
            },
            Thread::new);
    BooleanSupplier racing = Racers.forMillis(500);
    try {
      Racers.run(
          signallers,
          (racer, random) -> {
            do {
              Racers.jitter(random);
              long ticket = asked.incrementAndGet();
              thread.wake();
              Racers.await("the stage to step", () -> seen.get() >= ticket);
            } while (racing.getAsBoolean());
          });
    } finally {
      thread.stop();
    }
    assertThat(seen).hasValue(asked.get());
  }

  /** There is no watchdog here to cover for the pool. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void workersNeverAllSleepWhileWorkIsReady(int workers) throws Exception {
    var ready = new Semaphore(0);
    var asked = new AtomicLong();
    var done = new AtomicLong();
    var source =
        new WorkSource() {
          @Override
          public boolean runSlice(WorkerStatus status) {
            return ready.tryAcquire() && done.incrementAndGet() > 0;
          }

          @Override
          public boolean needsAnotherWorker(int awake, long waitingNanos) {
            return waitingNanos > awake * 8_000_000L;
          }

          @Override
          public int ready() {
            return ready.availablePermits();
          }
        };
    var pool = new WorkerPool(source, Thread::new);
    // The one more is a stand-in that is no longer needed.
    for (int i = 0; i < workers + 1; i++) {
      pool.addWorker();
    }
    pool.resize(0, workers);
    BooleanSupplier racing = Racers.forMillis(750);
    try {
      Racers.run(
          1,
          (racer, random) -> {
            do {
              if (random.nextInt(10) == 0) {
                pool.wakeOne();
              }
              Racers.jitter(random);
              int slices = 1 + random.nextInt(2);
              long ticket = asked.addAndGet(slices);
              ready.release(slices);
              pool.wake();
              Racers.await("a worker to run the slices", () -> done.get() == ticket);
            } while (racing.getAsBoolean());
          });
    } finally {
      pool.stop();
    }
    assertThat(done).hasValue(asked.get());
  }
}
