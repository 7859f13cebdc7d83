package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Racers;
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
