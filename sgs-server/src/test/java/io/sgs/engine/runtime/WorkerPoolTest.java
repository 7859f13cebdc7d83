package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Racers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
  private static final int THREADS = 2;
  private static final int STAND_INS = 3;

  /** Each slice is an attempt that lasts until as many have begun as the pool may ever run. */
  private static final class SlowWork implements WorkSource {
    final ConcurrentLinkedQueue<Phaser> slices = new ConcurrentLinkedQueue<>();
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    @Override
    public boolean runSlice(WorkerStatus status) {
      Phaser all = slices.poll();
      if (all == null) {
        return false;
      }
      threads.add(Thread.currentThread());
      status.show(new WatchdogTest.Unlimited(System.nanoTime()));
      all.arriveAndAwaitAdvance();
      status.show(null);
      return true;
    }

    @Override
    public boolean needsAnotherWorker(int awake, long waitingNanos) {
      return waitingNanos > awake * 8_000_000L;
    }

    @Override
    public int ready() {
      return slices.size();
    }
  }

  @Test
  void boutsOfSlowCodeNeitherUseUpTheWorkersNorStartNewOnesForEver() throws Exception {
    var work = new SlowWork();
    try (var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      Signal pool = platform.startWorkers(work, THREADS, STAND_INS);
      for (int bout = 0; bout < 8; bout++) {
        var all = new Phaser(THREADS + STAND_INS);
        for (int i = 0; i < THREADS + STAND_INS; i++) {
          work.slices.add(all);
        }
        pool.wake();
        Racers.await("all of the slow slices to run", () -> all.getPhase() == 1);
        Racers.await(
            "the workers to rest",
            () -> work.threads.stream().noneMatch(t -> t.getState() == Thread.State.RUNNABLE));
      }
      assertThat(work.threads).hasSize(THREADS + STAND_INS).allMatch(Thread::isAlive);
    }
  }

  /** Its slices never run out. Each spins until the test lets it end. */
  private static final class BusyWork implements WorkSource {
    volatile boolean mayEnd;

    @Override
    public boolean runSlice(WorkerStatus status) {
      status.show(new WatchdogTest.Unlimited(0));
      while (!mayEnd) {
        Thread.onSpinWait();
      }
      return true;
    }

    @Override
    public boolean needsAnotherWorker(int awake, long waitingNanos) {
      return waitingNanos > awake * 8_000_000L;
    }

    @Override
    public int ready() {
      return 1;
    }
  }

  @Test
  void aWorkerThatCouldRunGetsAStandInOnlyOnceItHasUsedTheProcessor() throws Exception {
    var work = new BusyWork();
    var pool = new WorkerPool(work, Thread::new);
    var clock = new ManualPlatform(1, 0);
    var watchdog = new Watchdog(pool, clock, 1, 1);
    try {
      pool.addWorker();
      WorkerStatus status = pool.workers().get(0).status;
      Racers.await("the slice to begin", () -> status.activity() != null);

      // Each tick finds an old attempt that it has not seen use the processor.
      for (int tick = 0; tick < 20; tick++) {
        status.show(new WatchdogTest.Unlimited(-1_000_000_000L - tick));
        clock.skip(Duration.ofNanos(watchdog.step()));
      }
      assertThat(pool.workers()).hasSize(1);

      Racers.await("a stand-in", () -> watchdog.step() > 0 && pool.workers().size() == 2);
    } finally {
      pool.stop();
      work.mayEnd = true;
    }
  }

  @Test
  void aStandInRestsAlthoughWorkKeepsComing() throws Exception {
    var work = new BusyWork();
    work.mayEnd = true;
    var pool = new WorkerPool(work, Thread::new);
    try {
      pool.addWorker();
      pool.addWorker();
      pool.resize(0, 1);

      Racers.await(
          "one of the two to rest",
          () -> pool.workers().stream().anyMatch(w -> w.thread.getState() == Thread.State.WAITING));
    } finally {
      pool.stop();
    }
  }

  @Test
  void aStandInThatIsNotNeededSleepsAndDoesNotEnd() throws Exception {
    var pool = new WorkerPool(new SlowWork(), Thread::new);
    try {
      pool.addWorker();
      pool.addWorker();
      var both = pool.workers().stream().map(worker -> worker.thread).toList();
      for (int tick = 0; tick < 100; tick++) {
        pool.resize(0, 1);
        pool.wakeOne();
        Racers.await(
            "the workers to rest",
            () -> both.stream().noneMatch(t -> t.getState() == Thread.State.RUNNABLE));
      }
      assertThat(both).allMatch(Thread::isAlive);
    } finally {
      pool.stop();
    }
  }
}
