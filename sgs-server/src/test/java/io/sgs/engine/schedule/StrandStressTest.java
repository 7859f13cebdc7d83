package io.sgs.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.serial.Renames;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** Feeders add events while workers take them, and the writer puts back those that it undoes. */
class StrandStressTest {
  private static final int STRANDS = 3;
  private static final Key SHARED = Key.of(Space.OBJECT, 1);

  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();

  @Test
  void eventsRunOneAtATimeAndAreReleasedOnceInOrder() throws Exception {
    var store = new InMemoryStore();
    var refusals = new SplittableRandom(1);
    store.refuse(transaction -> refusals.nextInt(40) == 0);
    try (var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      platform.onFatal(failure::complete);
      Scheduler scheduler = start(platform, store);
      var total = new AtomicLong();
      BooleanSupplier racing = Racers.forMillis(2000);

      Racers.run(
          STRANDS,
          (racer, random) -> {
            Strand strand = scheduler.newStrand();
            var running = new AtomicInteger();
            var released = new AtomicLong();
            long added = 0;
            do {
              for (int burst = 1 << random.nextInt(5); burst > 0; burst--) {
                boolean writes = random.nextBoolean();
                total.addAndGet(writes ? 1 : 0);
                strand.add(new Step(++added, writes, running, released));
                Racers.jitter(random);
              }
              long last = added;
              Racers.await("the strand's events", () -> released.get() == last || failure.isDone());
            } while (racing.getAsBoolean() && !failure.isDone());
          });

      assertThat(failure).isNotDone();
      assertThat(countIn(store.read(SHARED).bytes())).isEqualTo(total.get());
      Racers.await("the scheduler to fall idle", scheduler::isIdle);
    }
  }

  private Scheduler start(Platform platform, Store store) {
    var backlog = new Backlog(4000);
    var log =
        new CommitLog(
            new Versions(store, Versions.newCache(1 << 20)), backlog, platform, 1, 16, 1 << 20);
    new BatchWriter(log, store, backlog, platform, new ApplicationClock(platform, 0))
        .start(platform);
    var world = new World(store, platform, getClass().getClassLoader(), Renames.NONE, 1 << 20);
    var policy =
        new RetryPolicy(Duration.ofSeconds(10), (what, cause) -> failure.complete(cause), platform);
    var scheduler =
        new Scheduler(new EventRunner(world, log, policy), backlog, platform, new Alarms(platform));
    scheduler.start(platform, 3, 4);
    return scheduler;
  }

  private static long countIn(byte[] bytes) {
    return bytes == null ? 0 : Longs.fromByteArray(bytes);
  }

  private static final class Step extends Event {
    private final long number;
    private final boolean writes;
    private final AtomicInteger running;
    private final AtomicLong released;

    Step(long number, boolean writes, AtomicInteger running, AtomicLong released) {
      this.number = number;
      this.writes = writes;
      this.running = running;
      this.released = released;
    }

    @Override
    protected void run(Transaction txn) {
      assertThat(running.incrementAndGet()).as("events of one strand that are running").isOne();
      try {
        long count = countIn(txn.attempt().read(SHARED));
        if (number % 64 == 0) {
          LockSupport.parkNanos(1_000_000); // Slow slices make the pool wake its other workers.
        }
        if (writes) {
          txn.attempt().write(SHARED, Longs.toByteArray(count + 1));
        }
      } finally {
        running.decrementAndGet();
      }
    }

    @Override
    public void released() {
      assertThat(released.getAndSet(number)).as("the event released before").isEqualTo(number - 1);
    }

    @Override
    protected Kind kind() {
      return Kind.MESSAGE;
    }

    @Override
    public Owner owner() {
      return Owner.SYSTEM;
    }

    @Override
    public String describe() {
      return "Step " + number;
    }
  }
}
