package io.sgs.engine.schedule;

import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How far workers run ahead of a store that has not answered. */
class LeadOverTheStoreTest {
  private static final int EVENTS = 200;
  private static final int WRITE_BYTES = 32 << 10;
  private static final AtomicInteger RUNS = new AtomicInteger();

  private final InMemoryStore store = new InMemoryStore();
  private final TestWorld world = TestWorld.manual(store, "sgs.data.pending.budget=1g");
  private TestLink ann;

  private record Load(Object content) implements ManagedObject, Serializable {}

  private record Write() implements Task, Serializable {
    @Override
    public void run() {
      RUNS.incrementAndGet();
      AppContext.getDataManager().createReference(new Load(new byte[WRITE_BYTES]));
    }
  }

  @BeforeEach
  void logIn() {
    world.onLogin(
        session ->
            new Player(
                session,
                (self, message) -> {
                  new Write().run();
                  self.send(bytes(message));
                }));
    ann = world.login("ann");
    ann.heard();
    RUNS.set(0);
  }

  @AfterEach
  void close() {
    world.close();
  }

  private void holdTheStore() {
    store.failCommits(new StoreUnavailableException("held"));
  }

  private void letTheStoreGo() {
    store.failCommits(null);
    world.advance(Duration.ofSeconds(1));
  }

  private void scheduleTasks(int count) {
    world.run(
        () -> {
          for (int i = 0; i < count; i++) {
            AppContext.getTaskManager().scheduleTask(new Write(), 100);
          }
        });
  }

  @Test
  void tasksStopSoonAndAMessagePassesThem() {
    scheduleTasks(EVENTS);
    holdTheStore();
    world.advance(Duration.ofSeconds(1));
    int lead = (int) (ReadyQueue.BACKGROUND_LEAD_BYTES / WRITE_BYTES);
    assertThat(RUNS.getAndSet(0)).isEqualTo(lead);

    ann.send("hello");
    assertThat(RUNS.getAndSet(0)).isOne();

    letTheStoreGo();
    assertThat(ann.heard()).containsExactly("hello");
    assertThat(RUNS).hasValue(EVENTS - lead);
  }

  @ParameterizedTest
  @CsvSource({"1000, 16", "1100, 1"})
  void loginsGiveWayWhileManyTasksWait(int tasks, int expectedLogins) {
    world.onLogin(
        session -> {
          new Write().run();
          return Player.echoing(session);
        });
    scheduleTasks(tasks);
    holdTheStore();
    world.advance(Duration.ofSeconds(1));
    RUNS.set(0);
    List<TestLink> newcomers =
        IntStream.range(0, 20).mapToObj(i -> world.login("new-" + i)).toList();
    assertThat(RUNS).hasValue(expectedLogins);

    letTheStoreGo();
    assertThat(world.engine().sessionCount()).isEqualTo(1 + newcomers.size());
    assertThat(world.count(Space.TIMER)).isZero();
  }

  @Test
  void messagesStopLaterAndNoneIsLost() {
    holdTheStore();
    for (int i = 0; i < EVENTS; i++) {
      ann.send("hello");
    }
    assertThat(RUNS.get()).isBetween(120, (int) (ReadyQueue.MESSAGE_LEAD_BYTES / WRITE_BYTES));

    letTheStoreGo();
    assertThat(ann.heard()).hasSize(EVENTS);
  }

  @Test
  void whatIsRefusedNoLongerCounts() {
    scheduleTasks(EVENTS);
    var refusals = new AtomicInteger(EVENTS / 2);
    store.refuse(transaction -> refusals.getAndDecrement() > 0);
    world.advance(Duration.ofSeconds(5));
    assertThat(refusals).hasNegativeValue();
    assertThat(world.count(Space.TIMER)).isZero();
  }
}
