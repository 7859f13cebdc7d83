package io.sgs.engine.postgres;

import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.task;
import static io.sgs.engine.testing.Scripts.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.GameObjects;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoNodeTransactionsTest extends InCluster {
  private static final AtomicInteger WALKS = new AtomicInteger();

  @Test
  void aNodeNeverAnswersFromAStaleCache() {
    one.run(() -> Cell.bind("x", 1));
    assertThat(two.call(() -> Cell.named("x").value)).isEqualTo(1);
    one.run(() -> Cell.named("x").value = 2);
    assertThat(two.call(() -> Cell.named("x").value)).isEqualTo(2);
  }

  @Test
  void thereIsNoWriteSkew() {
    one.run(() -> List.of("x", "y").forEach(name -> Cell.bind(name, 1)));
    interleave(() -> takeIfBothAreSet("x"), () -> takeIfBothAreSet("y"));
    assertThat(one.call(() -> List.of(Cell.named("x").value, Cell.named("y").value)))
        .containsExactly(1, 0);
  }

  private static void takeIfBothAreSet(String name) {
    if (Cell.named("x").value + Cell.named("y").value == 2) {
      Cell.named(name).value = 0;
    }
  }

  @Test
  void aNameThatWasAbsentIsCreatedOnce() {
    interleave(() -> bindIfAbsent(1), () -> bindIfAbsent(2));
    assertThat(one.call(() -> Cell.named("winner").value)).isEqualTo(2);
  }

  private static void bindIfAbsent(int value) {
    try {
      Cell.named("winner");
    } catch (NameNotBoundException absent) {
      Cell.bind("winner", value);
    }
  }

  @Test
  void aRangeOfNamesHasNoPhantom() {
    interleave(() -> bindIfThereIsNoName("a"), () -> bindIfThereIsNoName("b"));
    assertThat(one.call(TwoNodeTransactionsTest::names)).containsExactly("b");
  }

  private static void bindIfThereIsNoName(String name) {
    if (data().nextBoundName(null) == null) {
      Cell.bind(name, 0);
    }
  }

  @Test
  void aWalkOfObjectsHasNoPhantom() {
    int before = one.call(TwoNodeTransactionsTest::countObjects);
    interleave(() -> Cell.bind("a", countObjects()), () -> Cell.bind("b", countObjects()));
    assertThat(two.call(() -> List.of(Cell.named("a").value, Cell.named("b").value)))
        .containsExactly(before + 1, before);
  }

  @Test
  void aWalkOfObjectsIsNotRefusedForTheWritesOfItsOwnBatch() {
    one.onLogin(
        session ->
            new Player(
                session,
                (self, name) -> {
                  WALKS.incrementAndGet();
                  self.send(TestLink.bytes("" + countObjects()));
                  Cell.bind(name, 0);
                }));
    TestLink ann = enter(one, "ann");
    int before = one.call(TwoNodeTransactionsTest::countObjects);
    WALKS.set(0);
    ann.send("a", "b", "c");
    assertThat(ann.heard()).containsExactly("" + before, "" + (before + 1), "" + (before + 2));
    assertThat(WALKS).hasValue(3);
  }

  @ParameterizedTest
  @CsvSource({"kit, kit\u200b", "kit\u200b, kit", "kit\u200b, \u200bkit"})
  void ofTwoNodesThatRegisterLookAlikesOneWins(String loser, String winner) {
    String[] passwords = {"sgs.app.authenticators=password", "sgs.auth.password.hash.memory=8 KiB"};
    TestWorld first = start(passwords);
    TestWorld second = start(passwords);
    var outcomes = new ArrayList<Boolean>();
    first.run(
        () -> {
          outcomes.add(register(loser));
          if (outcomes.size() == 1) {
            assertThat(second.call(() -> register(winner))).isTrue();
          }
        });
    assertThat(outcomes).startsWith(true).endsWith(false);
  }

  private static boolean register(String name) {
    return AppContext.getManager(PasswordAccounts.class)
        .createAccount(name, "a password".toCharArray());
  }

  private static int countObjects() {
    int count = 0;
    for (long id = 0; (id = GameObjects.after(Transaction.current(), id).orElse(0)) != 0; ) {
      count++;
    }
    return count;
  }

  @Test
  void aNameThatIsBoundAfterAScanDoesNotHideAnotherNodesFromIt() {
    interleave(
        () -> Cell.bind("x", data().nextBoundName(null) == null ? 1 : 2), () -> Cell.bind("x", 0));
    assertThat(two.call(() -> Cell.named("x").value)).isEqualTo(2);
  }

  @Test
  void longNamesKeepTheirOrder() {
    String start = "n".repeat(3000);
    List<String> names =
        Stream.concat(
                Stream.of("a", "n".repeat(1015), "o"),
                "abcdefgh".chars().mapToObj(last -> start + (char) last))
            .sorted()
            .toList();
    one.run(() -> names.forEach(name -> Cell.bind(name, name.length())));
    assertThat(two.call(TwoNodeTransactionsTest::names)).isEqualTo(names);
    assertThat(two.call(() -> Cell.named(start + "c").value)).isEqualTo(3001);
  }

  @Test
  void aFailureThatCameOfStaleDataNeverWas() {
    one.run(() -> Cell.bind("x", 0));
    two.onLogin(
        session ->
            new Player(
                session,
                (self, text) -> self.send(TestLink.bytes("" + 6 / Cell.named("x").value))));
    TestLink ann = enter(two, "ann");
    two.call(() -> Cell.named("x").value);
    one.run(() -> Cell.named("x").value = 2);
    ann.send("divide");
    assertThat(ann.heard()).containsExactly("3");

    one.run(() -> Cell.named("x").value = 0);
    ann.send("divide");
    assertThat(ann.heard()).isEmpty();
    assertThat(two.failures())
        .singleElement()
        .extracting(TestWorld.Failure::cause)
        .isInstanceOf(ArithmeticException.class);
    two.failures().clear();
  }

  @Test
  void aTaskThatWaitsByRetryingSeesAnotherNodesChange() {
    one.run(() -> Cell.bind("open", 0));
    two.run(
        () ->
            later(
                0,
                () -> {
                  if (Cell.named("open").value == 0) {
                    throw new ResourceUnavailableException("Not yet.");
                  }
                  Journal.add("went in");
                }));
    one.run(() -> Cell.named("open").value = 1);
    settle();
    assertThat(Journal.of(one)).containsExactly("went in");
  }

  @Test
  void aRefusalLeavesTheRestOfItsBatchAndKeepsASessionsOrder() {
    one.run(() -> List.of("stale", "fresh").forEach(name -> Cell.bind(name, 0)));
    one.onLogin(
        session ->
            new Player(
                session,
                (self, name) -> self.send(TestLink.bytes(name + ++Cell.named(name).value))));
    TestLink ann = enter(two, "ann");
    ann.send("stale");
    one.run(() -> Cell.named("stale").value = 10);
    ann.send("fresh", "stale", "fresh", "stale");
    assertThat(ann.heard()).containsExactly("stale1", "fresh1", "stale11", "fresh2", "stale12");
  }

  @Test
  void aTransactionThatKeepsLosingToAnotherNodeGetsItsTurn() {
    Key hot =
        Key.of(Space.OBJECT, two.call(() -> data().getObjectId(Cell.bind("hot", 0))).longValue());
    var attempts = new AtomicInteger();
    one.run(
        () -> {
          Cell.named("hot").value++;
          assertThat(attempts.incrementAndGet()).isLessThan(50);
          var touched = new Version(hot, two.store().read(hot).bytes(), 100 + attempts.get());
          ((SharedStore) two.store())
              .submit(List.of(new BlindWrite(attempts.get(), List.of(touched))), 0);
        });
    assertThat(attempts.get()).isGreaterThan(3);
    assertThat(two.call(() -> Cell.named("hot").value)).isEqualTo(1);
  }

  @Test
  void aDeadNodesTasksRunOnceElsewhereAndALiveNodesStayWithIt() {
    one.run(
        () -> {
          Journal.create();
          later(10_000, () -> Journal.add("delayed"));
          tasks().scheduleTaskAt(task(() -> Journal.add("dated")), tasks().now().plusSeconds(20));
        });
    two.advance(Duration.ofMinutes(1));
    assertThat(Journal.of(two)).isEmpty();
    kill(one);
    await(() -> Journal.of(two).size() >= 2);
    await(() -> InCluster.clusterOf(two.engine()).isRemoved(idOf(one)));
    assertThat(Journal.of(two)).containsExactlyInAnyOrder("delayed", "dated");
    assertThat(two.count(Space.TIMER) + two.count(Space.WALL_TIMER)).isZero();
  }

  @Test
  void aNodeThatHasLostItsLeaseCommitsNothing() {
    one.run(() -> Cell.bind("x", 1));
    ask("SELECT sgs_fence_1(%d, false)::text".formatted(idOf(one)), String.class);
    assertThatThrownBy(() -> one.run(() -> Cell.named("x").value = 2))
        .hasMessageContaining("longer than its lease");
    assertThat(two.call(() -> Cell.named("x").value)).isEqualTo(1);
  }

  /** Node two commits {@code second} after node one has first run {@code first}. */
  private void interleave(Runnable first, Runnable second) {
    var once = new AtomicBoolean();
    one.run(
        () -> {
          first.run();
          if (!once.getAndSet(true)) {
            two.run(second::run);
          }
        });
  }

  private static List<String> names() {
    return Stream.iterate(
            data().nextBoundName(null), Objects::nonNull, name -> data().nextBoundName(name))
        .toList();
  }
}
