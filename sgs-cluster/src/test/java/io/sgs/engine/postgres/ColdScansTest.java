package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ScalableSortedMap;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.txn.GameObjects;
import io.sgs.engine.txn.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Walks over names, ids and references that are not cached. */
class ColdScansTest extends OnColdNode {
  private final AtomicInteger attempts = new AtomicInteger();
  private final CompletableFuture<Void> paused = new CompletableFuture<>();

  private static DataManager data() {
    return AppContext.getDataManager();
  }

  private static List<String> namesAfter(String start, int most) {
    var names = new ArrayList<String>();
    String name = start;
    while (names.size() < most
        && (name = data().nextBoundName(name)) != null
        && name.startsWith("cell.")) {
      names.add(name);
    }
    return names;
  }

  @Test
  void aWalkOverNamesAsksOnceForEachPage() {
    start(64, () -> bindCells(1000));

    assertThat(node.call(() -> namesAfter("cell.", 2000)))
        .isEqualTo(IntStream.range(0, 1000).mapToObj(OnColdNode::name).toList());

    assertThat(reads.trips).containsExactly("skim", "skim", "skim");
  }

  /** A mirror's snapshot walks so. */
  @Test
  void aPagesObjectsAreLoadedTogetherHoweverSmallTheCache() {
    start(64, () -> bindCells(1000), "sgs.data.cache.size=0");

    int sum =
        node.call(
            () -> {
              int total = 0;
              for (String name = data().nextBoundName("cell.");
                  name.startsWith("cell.");
                  name = data().nextBoundName(name)) {
                total += Cell.named(name).value;
              }
              return total;
            });

    assertThat(sum).isEqualTo(999 * 500);
    assertThat(reads.count("skim")).isEqualTo(3);
    assertThat(reads.count("readFirst")).isEqualTo(5);
  }

  @Test
  void takingOnlyTheFirstNameLoadsOnlyItsObject() {
    start(64, () -> bindCells(100));

    node.run(() -> Cell.named(data().nextBoundName("cell.")));
    assertThat(reads.trips).containsExactly("skim", "readFirst");

    node.run(() -> Cell.named(name(1)));
    assertThat(reads.count("readFirst")).isEqualTo(3);
  }

  @Test
  void aWalkOverIdsEndsEachPageAtAMegabyte() {
    start(
        64,
        () ->
            IntStream.range(0, 30).forEach(i -> Cell.bind(name(i), i).content = new byte[100_000]));

    int count =
        node.call(
            () -> {
              int seen = 0;
              for (OptionalLong id = GameObjects.after(Transaction.current(), 0);
                  id.isPresent();
                  id = GameObjects.after(Transaction.current(), id.getAsLong())) {
                Object object = Transaction.current().objects().get(id.getAsLong());
                seen += object instanceof Cell cell && cell.content != null ? 1 : 0;
              }
              return seen;
            });

    assertThat(count).isEqualTo(30);
    assertThat(reads.count("skim")).isEqualTo(3);
    assertThat(reads.count("readFirst")).isLessThan(10);
  }

  @Test
  @SuppressWarnings("unchecked") // The test stored that list.
  void referencesThatAreFollowedInOrderAreLoadedTogether() {
    start(
        64,
        () ->
            Cell.bind("list", 0).content =
                new ArrayList<>(
                    IntStream.range(0, 100)
                        .mapToObj(i -> data().createReference(Cell.bind(name(i), i)))
                        .toList()));

    int sum =
        node.call(
            () ->
                ((List<ManagedReference<Cell>>) Cell.named("list").content)
                    .stream().mapToInt(cell -> cell.get().value).sum());

    assertThat(sum).isEqualTo(99 * 50);
    assertThat(reads.count("readFirst")).isLessThan(10);
  }

  @Test
  @SuppressWarnings("unchecked") // The test stored that map.
  void aScalableSortedMapIsWalkedInFewRoundTrips() {
    start(
        64,
        () -> {
          var map = new ScalableSortedMap<Integer, Cell>();
          IntStream.range(0, 1000).forEach(i -> map.put(i, Cell.bind(name(i), i)));
          data().setBinding("map", map);
        });

    int sum =
        node.call(
            () ->
                ((ScalableSortedMap<Integer, Cell>) data().getBinding("map"))
                    .values().stream().mapToInt(cell -> cell.value).sum());

    assertThat(sum).isEqualTo(999 * 500);
    assertThat(reads.count("readFirst")).as("for 1,000 values and their leaves").isLessThan(400);
  }

  /** Walks three names, lets the test change the world, and goes on with {@code rest}. */
  private <T> T walkAround(Runnable change, Callable<T> rest) {
    CompletableFuture<T> walk =
        submit(
            () -> {
              attempts.incrementAndGet();
              namesAfter("cell.", 3);
              paused.complete(null);
              answer.join();
              return rest.call();
            });
    paused.join();
    node.run(change::run);
    answer.complete(null);
    return walk.join();
  }

  @Test
  void aChangeInThePartOfAPageThatWasNotWalkedAbortsNothing() {
    start(64, () -> bindCells(10));

    walkAround(() -> data().removeBinding(name(5)), () -> Cell.bind("result", 1).value);

    assertThat(attempts).hasValue(1);
    assertThat(node.engine().batchCounts().refused()).isZero();
  }

  @Test
  void aChangeInThePartThatWasWalkedAborts() {
    start(64, () -> bindCells(10));

    walkAround(() -> data().removeBinding(name(1)), () -> Cell.bind("result", 1).value);

    assertThat(attempts).hasValue(2);
  }

  @Test
  void aWalkThatMovesItsStartSeesWhatItMovedPast() {
    start(64, () -> bindCells(6));

    List<String> rest =
        walkAround(
            () -> {
              data().removeBinding(name(4));
              Cell.named("warm").value++;
            },
            () -> {
              Cell.named("warm");
              return namesAfter(name(2), 10);
            });

    assertThat(rest).containsExactly(name(3), name(5));
    assertThat(attempts).hasValue(1);
    assertThat(node.engine().batchCounts().refused()).isZero();
  }
}
