package io.sgs.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** Feeders add events while workers take them. */
class SerialQueueStressTest {
  static final String[] SETTINGS = {"sgs.data.pending.budget=1m", "sgs.task.threads=3"};

  private static final int QUEUES = 3;
  private static final Key SHARED = Key.named(Space.ROOT, "count");

  @Test
  void eventsRunOneAtATimeAndAreReleasedOnceInOrder() throws Exception {
    try (var world = TestWorld.threaded(new InMemoryStore(), SETTINGS)) {
      raceQueues(world);
    }
  }

  static void raceQueues(TestWorld world) throws Exception {
    var failure = new CompletableFuture<Throwable>();
    var unused = world.engine().fatal().thenAccept(failure::complete);
    Scheduler scheduler = world.engine().parts().scheduler();
    var total = new AtomicLong();
    BooleanSupplier racing = Racers.forMillis(2000);

    Racers.run(
        QUEUES,
        (racer, random) -> {
          SerialQueue queue = scheduler.newQueue();
          var running = new AtomicInteger();
          var released = new AtomicLong();
          long added = 0;
          do {
            for (int burst = 1 << random.nextInt(5); burst > 0; burst--) {
              boolean writes = random.nextBoolean();
              total.addAndGet(writes ? 1 : 0);
              queue.add(new Step(++added, writes, running, released));
              Racers.jitter(random);
            }
            long last = added;
            Racers.await("the queue's events", () -> released.get() == last || failure.isDone());
          } while (racing.getAsBoolean() && !failure.isDone());
        });

    assertThat(failure).isNotDone();
    assertThat(world.failures()).isEmpty();
    assertThat(countIn(world.store().read(SHARED).bytes())).isEqualTo(total.get());
    Racers.await("the scheduler to fall idle", scheduler::isIdle);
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
      assertThat(running.incrementAndGet()).as("events of one queue that are running").isOne();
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
    public EventKind kind() {
      return EventKind.MESSAGE;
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
