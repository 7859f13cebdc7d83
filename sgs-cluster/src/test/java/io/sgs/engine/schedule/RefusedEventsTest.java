package io.sgs.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What becomes of the events whose commits the store refuses. */
@ExtendWith(OnPostgres.class)
class RefusedEventsTest {
  private static final int TASKS = 200;

  private record Load(Object content) implements ManagedObject, Serializable {}

  private record Write() implements Task, Serializable {
    @Override
    public void run() {
      AppContext.getDataManager().createReference(new Load(new byte[32 << 10]));
    }
  }

  /** The refused tasks write more than workers may run ahead of the store, or the budget holds. */
  @Test
  void whatIsRefusedNoLongerCounts() {
    try (var world = TestWorld.manual("sgs.data.pending.budget=2m")) {
      world.run(
          () -> {
            for (int i = 0; i < TASKS; i++) {
              AppContext.getTaskManager().scheduleTask(new Write(), 100);
            }
          });
      var refusals = new AtomicInteger(TASKS / 2);
      OnPostgres.refuse(world, transaction -> refusals.getAndDecrement() > 0);

      world.advance(Duration.ofSeconds(5));

      assertThat(refusals).hasNegativeValue();
      assertThat(world.count(Space.TIMER)).isZero();
    }
  }

  /** Feeders add events while workers take them, and the writer puts back the refused ones. */
  @Test
  @Tag("slow")
  void eventsRunOneAtATimeAndAreReleasedOnceInOrder() throws Exception {
    try (var world = TestWorld.on(OnPostgres.newWorld(), false, SerialQueueStressTest.SETTINGS)) {
      var seen = new AtomicInteger();
      OnPostgres.refuse(world, transaction -> seen.getAndIncrement() % 41 == 0);

      SerialQueueStressTest.raceQueues(world);

      assertThat(world.engine().batchCounts().refused()).isPositive();
    }
  }
}
