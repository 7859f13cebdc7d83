package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.task;
import static io.sgs.engine.testing.Scripts.tasks;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sgs.app.ManagedObject;
import io.sgs.app.MissedRuns;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.RunWithNewIdentity;
import io.sgs.app.Task;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskTest extends InManualWorld {
  /** Notes the wall-clock milliseconds since the world began. */
  private static class Stamp implements Task, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {
      Journal.add(Long.toString(tasks().now().toEpochMilli() - TestWorld.EPOCH_MILLIS));
    }
  }

  private static final class ManagedStamp extends Stamp implements ManagedObject {
    private static final long serialVersionUID = 1;
  }

  private static class Owned implements Task, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {
      Journal.add(Transaction.current().origin().owner().name());
    }
  }

  @RunWithNewIdentity
  private static final class Independent extends Owned {
    private static final long serialVersionUID = 1;
  }

  private static final class Restless implements Task, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void run() {
      if (Cell.named("stop").value == 0) {
        tasks().scheduleTask(this);
      }
    }
  }

  private static PeriodicTaskHandle handle() {
    return (PeriodicTaskHandle) Cell.named("handle").content;
  }

  private static void repeat(Task task, long delay, long period) {
    Cell.bind("handle", 0).content = tasks().schedulePeriodicTask(task, delay, period);
  }

  @Test
  void aDelayCountsFromTheCallAndTheTaskWaitsForTheCommit() {
    world.run(
        () -> {
          tasks().scheduleTask(new Stamp(), 10);
          world.clock().skip(ofMillis(20));
          tasks().scheduleTask(new Stamp(), 100);
          world.clock().skip(ofMillis(30));
        });
    world.advance(ofSeconds(1));
    assertThat(journal()).containsExactly("50", "120");
  }

  @Test
  void negativeTimesAreRefusedAndHugeOnesNeverCome() {
    world.run(
        () -> {
          List<Runnable> calls =
              List.of(
                  () -> tasks().scheduleTask(new Stamp(), -1),
                  () -> repeat(new Stamp(), -1, 1),
                  () -> tasks().schedulePeriodicTask(new Stamp(), 1, -1));
          calls.forEach(
              call -> assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class));
          tasks().scheduleTask(new Stamp(), Long.MAX_VALUE);
          tasks().scheduleTaskAt(new Stamp(), Instant.MAX);
          tasks().scheduleTaskAt(new Stamp(), Instant.MIN);
          repeat(new Stamp(), 5, Long.MAX_VALUE);
        });
    world.advance(ofMinutes(1));
    world.run(() -> handle().cancel());
    assertThat(journal()).containsExactly("0", "5");
  }

  @Test
  void tasksThatNeverRestStarveNobody() {
    world.run(
        () -> {
          Cell.bind("stop", 0);
          tasks().scheduleTask(new Restless());
          repeat(task(() -> {}), 0, 0);
          later(
              1,
              () -> {
                Cell.named("stop").value = 1;
                handle().cancel();
              });
        });
    world.advance(ofMillis(5));
    assertThat(world.count(Space.TIMER)).isZero();
  }

  @Test
  void applicationTimeStandsStillWhileTheServerIsDown() {
    world.run(
        () -> {
          tasks().scheduleTask(new Stamp(), 60_000);
          repeat(new Stamp(), 10_000, 25_000);
        });
    world.advance(ofSeconds(21));
    world.restartAfter(ofSeconds(1000));
    world.advance(ofSeconds(40));
    assertThat(journal()).containsExactly("10000", "1035000", "1060000", "1060000");
  }

  @Test
  void aCrashRunsNoTaskTwiceAndCostsTheClockAtMostFiveSeconds() {
    world.run(
        () -> {
          tasks().scheduleTask(new Stamp(), 1000);
          tasks().scheduleTask(new Stamp(), 60_000);
        });
    world.advance(ofSeconds(30));
    world.crash();
    world.advance(ofSeconds(60));
    assertThat(journal()).hasSize(2).startsWith("1000");
    assertThat(Long.parseLong(journal().get(1))).isBetween(60_000L, 65_000L);
  }

  @ParameterizedTest
  @CsvSource({"CATCH_UP, 10 345 345 345 410", "SKIP, 10 345 410"})
  void overdueRunsFollowBackToBackOrAreSkippedAndTheRateStaysFixed(
      MissedRuns missed, String times) {
    world.run(() -> tasks().schedulePeriodicTask(new Stamp(), 10, 100, missed));
    world.advance(ofMillis(45));
    world.clock().skip(ofMillis(300));
    world.advance(ofMillis(100));
    assertThat(String.join(" ", journal())).isEqualTo(times);
  }

  @Test
  void aHandleCancelsOnceEvenAfterARestart() {
    world.run(() -> repeat(new Stamp(), 10, 100));
    world.advance(ofMillis(50));
    world.restart();
    world.run(
        () -> {
          handle().cancel();
          assertThatThrownBy(handle()::cancel).isInstanceOf(ObjectNotFoundException.class);
        });
    assertThatThrownBy(() -> world.run(() -> handle().cancel()))
        .isInstanceOf(ObjectNotFoundException.class);
    world.advance(ofSeconds(1));
    assertThat(journal()).containsExactly("10");
  }

  @Test
  void aTaskIsCancelledWhereItIsScheduledOrByItself() {
    world.run(
        () -> {
          tasks().schedulePeriodicTask(new Stamp(), 0, 10).cancel();
          repeat(
              task(
                  () -> {
                    Journal.add("once");
                    handle().cancel();
                  }),
              5,
              10);
        });
    world.advance(ofSeconds(1));
    assertThat(journal()).containsExactly("once");
    assertThat(world.count(Space.TIMER)).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRemovedPeriodicTaskIsCancelledWhenNextDue(boolean due) {
    world.run(
        () -> {
          var task = new ManagedStamp();
          repeat(task, 10, 10);
          data().removeObject(task);
        });
    world.advance(ofMillis(due ? 10 : 9));
    assertThat(
            catchThrowable(() -> world.run(() -> handle().cancel()))
                instanceof ObjectNotFoundException)
        .isEqualTo(due);
    world.advance(ofSeconds(1));
    assertThat(journal()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"map=ice, 10", "sgs.task.continue=50 ms, 50"})
  void shouldContinueWhileTheTransactionIsYoung(String setting, long millis) {
    startOverWith(setting);
    world.run(
        () -> {
          world.clock().skip(ofMillis(millis).minusNanos(1));
          assertThat(tasks().shouldContinue()).isTrue();
          world.clock().skip(Duration.ofNanos(1));
          assertThat(tasks().shouldContinue()).isFalse();
        });
  }

  @Test
  void aTaskInheritsItsOwnerUnlessItAsksForANewOne() {
    world.onLogin(
        session -> {
          later(1, () -> tasks().scheduleTask(new Owned()));
          tasks().schedulePeriodicTask(new Independent(), 10, 10);
          tasks().scheduleTask(new Independent(), 25);
          return null;
        });
    world.login("ann");
    world.restart();
    world.advance(ofMillis(25));
    List<String> owners = journal();
    assertThat(owners).hasSize(4).startsWith("ann", owners.get(2));
    assertThat(Set.copyOf(owners)).hasSize(3);
  }

  @Test
  void aWallClockTaskKeepsItsDateAndRunsOnceIfThatPassedDuringDowntime() {
    world.run(
        () -> {
          for (long seconds : List.of(10, 50, 200)) {
            tasks().scheduleTaskAt(new Stamp(), tasks().now().plusSeconds(seconds));
          }
        });
    world.advance(ofSeconds(20));
    world.restartAfter(ofSeconds(100));
    world.restart();
    world.advance(ofSeconds(100));
    assertThat(journal()).containsExactly("10000", "120000", "200000");
    assertThat(world.count(Space.WALL_TIMER)).isZero();
  }

  @Test
  void nowIsFixedWithinATransaction() {
    world.advance(ofMillis(7));
    world.run(
        () -> {
          Instant first = tasks().now();
          world.clock().skip(ofMillis(5));
          assertThat(tasks().now())
              .isEqualTo(first)
              .isEqualTo(Instant.ofEpochMilli(TestWorld.EPOCH_MILLIS + 7));
        });
  }

  @Test
  void randomDiffersBetweenTransactionsAndReplaysFromTheSeed() {
    Callable<List<Long>> draw =
        () -> List.of(tasks().random().nextLong(), tasks().random().nextLong());
    List<Long> first = world.call(draw);
    assertThat(first).doesNotHaveDuplicates().doesNotContainAnyElementsOf(world.call(draw));
    startOverWith();
    assertThat(world.call(draw)).isEqualTo(first);
  }

  @Test
  void moreTasksThanFitInMemoryEachRunOnceAndOnTime() {
    int count = 40_000;
    Outside<long[]> ranAt = Outside.of(new long[count]);
    world.run(
        () -> {
          for (int i = 0; i < count; i++) {
            tasks().scheduleTask(new Numbered(ranAt, i), 1 + i % 4000);
          }
        });
    world.advance(ofSeconds(2));
    world.restart();
    world.advance(ofSeconds(2));
    assertThat(ranAt.get()).isEqualTo(LongStream.range(0, count).map(i -> 1 + i % 4000).toArray());
  }

  private record Numbered(Outside<long[]> ranAt, int number) implements Task, Serializable {
    @Override
    public void run() {
      ranAt.get()[number] += tasks().now().toEpochMilli() - TestWorld.EPOCH_MILLIS;
    }
  }
}
