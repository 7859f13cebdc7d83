package io.sgs.engine.schedule;

import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.engine.commit.Admission;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Cell;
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
class AdmissionTest {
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
    world.failCommits(new StoreUnavailableException("held"));
  }

  private void letTheStoreGo() {
    world.failCommits(null);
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
    int admitted = (512 << 10) / WRITE_BYTES;
    assertThat(RUNS.getAndSet(0)).isEqualTo(admitted);

    ann.send("hello");
    assertThat(RUNS.getAndSet(0)).isOne();

    letTheStoreGo();
    assertThat(ann.heard()).containsExactly("hello");
    assertThat(RUNS).hasValue(EVENTS - admitted);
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
  void aSlowDiskLetsMoreRunAheadOfIt() {
    world.beforeCommit(writes -> world.clock().skip(Duration.ofMillis(40)));
    for (int i = 0; i < 100; i++) {
      world.run(() -> Cell.bind("small", 1));
    }
    holdTheStore();
    for (int i = 0; i < EVENTS; i++) {
      ann.send("hello");
    }
    assertThat(RUNS).hasValue(EVENTS);
    letTheStoreGo();
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 5000, false", "2, 1, 9000, true", "32, 15, 1000, true", "32, 16, 1000, false"})
  void aWorkerWithACoreOfItsOwnWakesForLittleWork(
      int cores, int awake, long waitingMicros, boolean wakes) {
    var admission = new Admission(new Backlog(1, Signal.NONE), cores, Signal.NONE);
    assertThat(admission.needsAnotherWorker(awake, waitingMicros * 1000)).isEqualTo(wakes);
  }

  @Test
  void messagesStopLaterAndNoneIsLost() {
    holdTheStore();
    for (int i = 0; i < EVENTS; i++) {
      ann.send("hello");
    }
    assertThat(RUNS.get()).isBetween(120, (4 << 20) / WRITE_BYTES);

    letTheStoreGo();
    assertThat(ann.heard()).hasSize(EVENTS);
  }
}
