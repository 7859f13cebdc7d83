package io.sgs.app.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import io.sgs.app.AppContext;
import io.sgs.app.util.Models.Model;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The collections on the real engine and RocksDB, where every transaction has its own copies. */
@Tag("slow")
class EngineModelTest {
  private static final int ELEMENTS = 400;

  private TestWorld world;
  private int emptyWorldObjects;

  @BeforeEach
  void open(@TempDir Path root) {
    world =
        TestWorld.onRocksDb(
            root, "sgs.store.sync=false", "sgs.task.continue=1 ms", "sgs.task.timeout=30 s");
    emptyWorldObjects = world.count(Space.OBJECT);
  }

  @AfterEach
  void close() {
    world.close();
    assertThat(world.failures()).isEmpty();
  }

  private void bind(String name, Callable<?> object) {
    world.run(() -> AppContext.getDataManager().setBinding(name, object.call()));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T bound(String name) {
    return (T) AppContext.getDataManager().getBinding(name);
  }

  private void removeAndExpectNothingLeft(String... names) {
    world.run(
        () ->
            Arrays.stream(names)
                .forEach(name -> AppContext.getDataManager().removeObject(bound(name))));
    world.crash();
    world.await(() -> world.count(Space.TIMER) == 0);
    assertThat(world.count(Space.OBJECT)).isEqualTo(emptyWorldObjects);
  }

  private static <C> List<Object> play(Model<C> model, C collection, long seed, boolean growing) {
    var random = new Random(seed);
    var results = new ArrayList<>();
    for (int steps = 1 + random.nextInt(12); steps > 0; steps--) {
      results.add(model.step().apply(collection, random, growing));
    }
    return results;
  }

  private static void clear(Object collection) {
    if (collection instanceof Map<?, ?> map) {
      map.clear();
    } else {
      ((Collection<?>) collection).clear();
    }
  }

  @ParameterizedTest
  @MethodSource("io.sgs.app.util.Models#all")
  <C> void behavesAsTheJdksThroughAbortsClearsAndRestarts(Model<C> model) {
    var seeds = new Random(Long.getLong("seed", 1));
    C reference = model.reference().get();
    Supplier<C> ours = () -> bound("subject");
    bind("subject", model.ours()::get);
    for (int phase = 0; phase < 4; phase++) {
      boolean growing = phase != 1;
      for (int transaction = 0; transaction < 120; transaction++) {
        long seed = seeds.nextLong();
        if (seeds.nextInt(10) == 0) {
          assertThatThrownBy(
                  () ->
                      world.run(
                          () -> {
                            play(model, ours.get(), seed, growing);
                            clear(ours.get());
                            throw new IllegalStateException("aborted");
                          }))
              .hasMessage("aborted");
        }
        assertThat(world.call(() -> play(model, ours.get(), seed, growing)))
            .as("phase %d, transaction %d", phase, transaction)
            .isEqualTo(play(model, reference, seed, growing));
      }
      if (phase == 2) {
        world.run(() -> clear(ours.get()));
        clear(reference);
        world.crash();
      } else {
        world.restart();
      }
      Object content = world.call(() -> model.content().apply(ours.get()));
      assertThat(content).isEqualTo(model.content().apply(reference));
    }
    removeAndExpectNothingLeft("subject");
  }

  /** A plain element, which a collection keeps in an object of its own. */
  static final class Counter implements Serializable {
    private static final long serialVersionUID = 1;

    final int number;
    int visits;

    Counter(int number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Counter that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  /** A way to walk over a collection, and to add to it where the iterator does not mind. */
  record Walk<C>(
      String name,
      Supplier<C> empty,
      BiConsumer<C, Counter> add,
      Function<C, Iterator<Counter>> iterator,
      boolean ordered) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Walk<?>> walks() {
    return List.of(
        new Walk<Map<String, Counter>>(
            "hash map",
            ScalableHashMap::new,
            (map, counter) -> map.put("key" + counter.number, counter),
            map -> map.values().iterator(),
            false),
        new Walk<Set<Counter>>("hash set", ScalableHashSet::new, Set::add, Set::iterator, false),
        new Walk<NavigableMap<Integer, Counter>>(
            "sorted range",
            ScalableSortedMap::new,
            (map, counter) -> map.put(-counter.number, counter),
            map -> map.headMap(0, true).descendingMap().values().iterator(),
            true),
        new Walk<Deque<Counter>>(
            "deque", ScalableDeque::new, Deque::addLast, Deque::iterator, true),
        new Walk<Deque<Counter>>(
            "deque backwards",
            ScalableDeque::new,
            Deque::addFirst,
            Deque::descendingIterator,
            true),
        new Walk<List<Counter>>("list", ScalableList::new, List::add, List::iterator, true));
  }

  @ParameterizedTest
  @MethodSource("walks")
  <C> void aStoredIteratorVisitsEachElementOnceWhileTheCollectionGrows(Walk<C> walk) {
    Supplier<C> ours = () -> bound("subject");
    Supplier<Iterator<Counter>> stored =
        () -> EngineModelTest.<ManagedSerializable<Iterator<Counter>>>bound("iterator").get();
    bind("subject", walk.empty()::get);
    world.run(
        () ->
            IntStream.range(0, ELEMENTS)
                .forEach(i -> walk.add().accept(ours.get(), new Counter(i))));
    bind("iterator", () -> new ManagedSerializable<>(walk.iterator().apply(ours.get())));
    var visited = new ArrayList<Integer>();
    while (world.call(() -> stored.get().hasNext())) {
      int number =
          world.call(
              () -> {
                Counter counter = stored.get().next();
                counter.visits++;
                return counter.number;
              });
      visited.add(number);
      if (visited.size() % 150 == 0) {
        world.restart();
      }
      if (number % 3 != 0) {
        world.run(() -> stored.get().remove());
      }
      if (visited.size() < ELEMENTS / 2) {
        int added = ELEMENTS + visited.size();
        world.run(() -> walk.add().accept(ours.get(), new Counter(added)));
      }
    }
    assertThat(visited)
        .doesNotHaveDuplicates()
        .containsAll(IntStream.range(0, ELEMENTS).boxed().toList());
    if (walk.ordered()) {
      assertThat(visited).isSorted().hasSize(ELEMENTS + ELEMENTS / 2 - 1);
    }
    List<Counter> left = world.call(() -> ImmutableList.copyOf(walk.iterator().apply(ours.get())));
    assertThat(left)
        .filteredOn(counter -> visited.contains(counter.number))
        .allMatch(counter -> counter.visits == 1)
        .extracting(counter -> counter.number)
        .containsExactlyInAnyOrderElementsOf(
            visited.stream().filter(number -> number % 3 == 0).toList());
    removeAndExpectNothingLeft("subject", "iterator");
  }

  @ParameterizedTest
  @MethodSource("walks")
  <C> void racingWritersAndClearsLoseNoElementAndLeakNoObject(Walk<C> walk) {
    Supplier<C> ours = () -> bound("subject");
    bind("subject", walk.empty()::get);
    var drained = new ConcurrentLinkedQueue<Counter>();
    Callable<List<Counter>> drain =
        () -> {
          List<Counter> all = ImmutableList.copyOf(walk.iterator().apply(ours.get()));
          clear(ours.get());
          return all;
        };
    var writers = new ArrayList<CompletableFuture<?>>();
    for (int writer = 0; writer < 4; writer++) {
      int first = writer * ELEMENTS / 4;
      Runnable work =
          () -> {
            for (int i = first; i < first + ELEMENTS / 4; i++) {
              int number = i;
              world.run(() -> walk.add().accept(ours.get(), new Counter(number)));
              if (i % 97 == 96) {
                drained.addAll(world.call(drain));
              }
            }
          };
      writers.add(CompletableFuture.runAsync(work, task -> new Thread(task).start()));
    }
    writers.forEach(CompletableFuture::join);
    drained.addAll(world.call(drain));
    assertThat(drained.stream().map(counter -> counter.number).sorted())
        .isEqualTo(IntStream.range(0, ELEMENTS).boxed().toList());
    removeAndExpectNothingLeft("subject");
  }
}
