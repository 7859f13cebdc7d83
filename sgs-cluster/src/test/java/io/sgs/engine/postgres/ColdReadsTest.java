package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.AppContext;
import io.sgs.engine.boot.GameBuild;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Misses of the cache. With one permit to wait, an event's first four misses suspend it. */
@Tag("slow")
class ColdReadsTest extends OnColdNode {
  private final AtomicInteger attempts = new AtomicInteger();

  private int sumOfCells(int count) {
    attempts.incrementAndGet();
    return IntStream.range(0, count).map(i -> Cell.named(name(i)).value).sum();
  }

  @Test
  void missesShareARoundTripAndLeaveTheWorkerToOthers() {
    start(8, () -> bindCells(200));
    holdLoads();
    List<CompletableFuture<Integer>> cold =
        IntStream.range(0, 400).mapToObj(i -> submit(() -> Cell.named(name(i / 2)).value)).toList();

    assertThat(node.call(() -> Cell.named("warm").value)).as("a bystander's read").isEqualTo(1);
    assertThat(reads.trips).as("round trips while the first is held").hasSizeLessThan(2);

    // Each answer takes until the events that the last one woke have run.
    reads.onAnswer = method -> node.await(() -> node.engine().parts().scheduler().load() <= 4);
    answer.complete(null);

    assertThat(cold.stream().map(CompletableFuture::join))
        .isEqualTo(IntStream.range(0, 400).mapToObj(i -> i / 2).toList());
    assertThat(reads.trips).hasSizeLessThan(10);
    assertThat(node.engine().aborts().all()).isZero();
  }

  @Test
  void waitingForTheDatabaseDoesNotCountAgainstTheTimeLimit() {
    start(64, () -> bindCells(50), "sgs.task.timeout=500 ms");
    long timeoutsAtBoot = node.engine().aborts().timeouts();
    reads.onAnswer = method -> takeAsLongAs(Duration.ofMillis(7));

    assertThat(node.call(() -> sumOfCells(50))).isEqualTo(49 * 25);

    assertThat(attempts).hasValue(1);
    assertThat(reads.count("readFirst")).as("for each name and each object").isEqualTo(100);
    assertThat(node.engine().aborts().timeouts()).isEqualTo(timeoutsAtBoot);
  }

  /** It is the database that is slow here. No assertion depends on how slow. */
  private static void takeAsLongAs(Duration roundTrip) {
    Uninterruptibles.sleepUninterruptibly(roundTrip);
  }

  @Test
  void waitingForIdsKeepsNoWorker() {
    start(64, () -> {}, "sgs.task.stuck.max=0");
    reads.onAnswer = method -> answer.join();
    CompletableFuture<?> creating =
        submit(
            () -> {
              IntStream.range(0, 5000)
                  .forEach(i -> AppContext.getDataManager().createReference(new Cell()));
              return true;
            });
    node.await(() -> reads.count("reserve") > 0);

    assertThat(node.call(() -> Cell.named("warm").value)).isEqualTo(1);

    answer.complete(null);
    creating.join();
  }

  @Test
  void aReloadDoesNotWaitForATransactionThatWaitsForTheDatabase() {
    start(64, () -> {});
    reads.onAnswer =
        method -> {
          if (method.equals("reserve")) {
            answer.join();
          }
        };
    CompletableFuture<Integer> creating =
        submit(
            () -> {
              attempts.incrementAndGet();
              IntStream.range(0, 5000)
                  .forEach(i -> AppContext.getDataManager().createReference(new Cell()));
              return attempts.get();
            });
    node.await(() -> reads.count("reserve") > 0);

    node.engine().swap(new GameBuild(Config.of(TestWorld.settings())), () -> false);

    answer.complete(null);
    assertThat(creating.join()).as("attempts").isEqualTo(2);
  }

  @Test
  void aLoopThatMissesForEverIsStopped() {
    reads = new WatchedReads(64);
    node = TestWorld.on(reads::open, true, "sgs.cluster.url=" + TestDatabase.newWorld());
    reads.onAnswer = method -> node.clock().skip(Duration.ofSeconds(10));

    CompletableFuture<?> endless =
        submit(
            () -> {
              while (attempts.incrementAndGet() < 1000) {
                AppContext.getDataManager().findBinding("absent." + attempts, Cell.class);
              }
              return true;
            });
    node.await(endless::isDone);

    assertThatThrownBy(endless::join).hasMessageContaining("for over 300 s");
    assertThat(attempts.get()).isBetween(30, 33);
  }

  @Test
  void aChainOfMissesStopsBeingSuspended() {
    start(1, () -> bindCells(50));

    assertThat(node.call(() -> sumOfCells(50))).isEqualTo(49 * 25);

    assertThat(attempts).as("four suspensions, and then a wait in place").hasValue(5);
    assertThat(reads.count("readFirst")).isEqualTo(100);
  }

  @Test
  void anEventThatMissesANewKeyEachTimeWaitsForAPermit() {
    start(1, () -> bindCells(5));
    var hasPermit = new CompletableFuture<Void>();
    var unused =
        submit(
            () -> {
              IntStream.range(0, 5).forEach(i -> Cell.named(name(i)));
              hasPermit.complete(null);
              return answer.join();
            });
    hasPermit.join();

    CompletableFuture<Cell> fickle =
        submit(
            () ->
                AppContext.getDataManager()
                    .findBinding("absent." + attempts.incrementAndGet(), Cell.class));
    node.await(() -> attempts.get() >= 17 && node.engine().parts().scheduler().load() == 1);
    answer.complete(null);

    assertThat(fickle.join()).isNull();
    assertThat(attempts).hasValue(18);
  }

  @Test
  void whatWasLoadedForAnEventOutlastsATinyCache() {
    start(1, () -> bindCells(2), "sgs.data.cache.size=0");

    assertThat(node.call(() -> sumOfCells(2))).isEqualTo(1);

    assertThat(reads.count("readFirst")).as("each key is loaded once").isEqualTo(4);
    assertThat(node.engine().aborts().all()).isZero();
  }

  @Test
  void suspensionKeepsAClientsOrderThoughTheGameCatchesIt() {
    start(1, () -> bindCells(10));
    node.onLogin(
        session ->
            new Player(
                session,
                (self, text) -> {
                  String reply;
                  try {
                    reply = text + "=" + Cell.named(text).value;
                  } catch (RuntimeException swallowed) {
                    return;
                  }
                  self.send(TestLink.bytes(reply));
                }));
    TestLink link = node.login("ann");
    assertThat(link.next()).isEqualTo("accepted");

    link.send(name(3), "warm", name(7));

    assertThat(List.of(link.next(), link.next(), link.next()))
        .containsExactly("cell.0003=3", "warm=1", "cell.0007=7");
  }

  @Test
  void aSuspendedEventDrawsTheSameRandomNumbers() {
    start(1, () -> bindCells(100));
    var drawn = new CopyOnWriteArrayList<Integer>();

    int value =
        node.call(
            () -> {
              int pick = AppContext.getTaskManager().random().nextInt(100);
              drawn.add(pick);
              return Cell.named(name(pick)).value;
            });

    assertThat(drawn).containsExactly(value, value, value);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64})
  void aFailedLoadIsRetriedLikeAnyOutage(int waitingAttempts) {
    start(waitingAttempts, () -> bindCells(2));
    var failuresLeft = new AtomicInteger(5);
    reads.onAnswer =
        method -> {
          if (failuresLeft.getAndDecrement() > 0) {
            throw new StoreUnavailableException("The test says so.");
          }
        };

    assertThat(node.call(() -> Cell.named(name(1)).value)).isEqualTo(1);

    assertThat(node.engine().aborts().all()).as("failures, which back off").isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64})
  void aCommitDuringALoadWinsOverItsAnswer(int waitingAttempts) {
    start(waitingAttempts, () -> bindCells(1));
    holdLoads();
    CompletableFuture<Integer> reader = submit(() -> Cell.named(name(0)).value);
    node.await(() -> reads.count("readFirst") == 1);

    node.run(() -> Cell.bind(name(0), 42));
    answer.complete(null);

    assertThat(reader.join()).isEqualTo(42);
    assertThat(node.engine().batchCounts().refused()).isZero();
  }

  @Test
  void largeObjectsAreSpreadOverSeveralAnswers() {
    start(1, () -> IntStream.range(0, 8).forEach(i -> bindLarge(name(i), i)));
    IntStream.range(0, 8).forEach(i -> node.run(() -> readOnlyTheName(name(i))));
    reads.trips.clear();
    holdLoads();
    List<CompletableFuture<Integer>> cold =
        IntStream.range(0, 8).mapToObj(i -> submit(() -> Cell.named(name(i)).value)).toList();
    node.run(() -> {}); // By now each of them has missed.
    answer.complete(null);

    assertThat(cold.stream().map(CompletableFuture::join)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    assertThat(reads.count("readFirst")).as("two in each answer").isBetween(4L, 5L);
  }

  private static void bindLarge(String name, int value) {
    Cell.bind(name, value).content = new byte[600_000];
  }

  private static void readOnlyTheName(String name) {
    Transaction.current().attempt().read(Key.named(Space.BINDING, name));
  }
}
