package io.sgs.app.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.util.Models.Colliding;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How many objects operations touch, and how often two of them touch the same one. */
class FootprintTest {
  @RegisterExtension final MockManagers managers = new MockManagers();

  private record Footprint(Set<Object> read, Set<Object> written) {
    boolean losesTo(Footprint other) {
      return !Collections.disjoint(read, other.written);
    }
  }

  @Test
  void lookupsTouchFewObjects() {
    var map = new ScalableHashMap<Integer, Integer>();
    var sorted = new ScalableSortedMap<Integer, Integer>();
    var list = new ScalableList<Integer>();
    var deque = new ScalableDeque<Integer>();
    for (int i = 0; i < 20_000; i++) {
      map.put(i, i);
      sorted.put(i, i);
      list.add(i);
      deque.add(i < 19_999 ? 0 : 1);
    }

    assertTouchesAtMost(7, () -> map.get(777));
    assertTouchesAtMost(7, () -> map.get(-1));
    assertTouchesAtMost(8, () -> assertThat(map.keySet().stream().findFirst()).isPresent());
    assertTouchesAtMost(8, () -> assertThat(sorted.values().stream().limit(10)).hasSize(10));
    assertTouchesAtMost(8, () -> assertThat(sorted.subMap(500, 510).size()).isEqualTo(10));
    assertTouchesAtMost(7, () -> list.get(777));
    assertTouchesAtMost(7, () -> assertThat(list.size()).isEqualTo(20_000));
    assertTouchesAtMost(10, () -> assertThat(deque.contains(1)).isTrue());
    assertTouchesAtMost(20, () -> deque.removeLastOccurrence(0));
    for (Runnable clear : List.<Runnable>of(map::clear, sorted::clear, list::clear, deque::clear)) {
      assertTouchesAtMost(25, clear);
    }
  }

  @Test
  void collidingKeysShareNoGrowingNode() {
    var set = new ScalableHashSet<Colliding>();
    for (int i = 0; i < 600; i++) {
      set.add(new Colliding(3 * i));
    }

    assertThat(trace(() -> assertThat(set.contains(new Colliding(-3))).isFalse()).read())
        .filteredOn(HashTrie.Node.class::isInstance)
        .hasSizeGreaterThan(600 / 32);
  }

  @Test
  void stringsWithOneHashCodeDoNotCollide() {
    var set = new ScalableHashSet<String>();
    for (int i = 0; i < 1024; i++) {
      set.add(Integer.toBinaryString(1024 + i).replace("0", "Aa").replace("1", "BB"));
    }

    assertTouchesAtMost(5, () -> assertThat(set.contains("BB".repeat(11))).isTrue());
  }

  @Test
  void replacingValuesNeverConflictsAfterTheFirstTime() {
    var map = new ScalableHashMap<Integer, Integer>(Map.of(0, 0, 1, 0));
    map.replaceAll((key, value) -> -1);

    assertThat(lossesPerThousand(i -> map.put(0, i), i -> map.put(1, i))).isZero();
  }

  @Test
  void addingAndRemovingDifferentKeysRarelyConflicts() {
    var set = new ScalableHashSet<Integer>();
    for (int i = 0; i < 5000; i++) {
      set.add(i);
    }

    assertThat(lossesPerThousand(i -> set.add(-1 - i), set::remove)).isLessThan(5);
  }

  @Test
  void theEndsOfADequeRarelyConflict() {
    var deque = new ScalableDeque<Integer>();
    for (int i = 0; i < 1000; i++) {
      deque.add(-1 - i);
    }

    assertThat(lossesPerThousand(deque::addLast, i -> deque.pollFirst())).isLessThan(10);
  }

  @Test
  void appendingRarelyDisturbsTheFrontOfAList() {
    var list = new ScalableList<>(5, 10, Collections.nCopies(2000, 0));

    assertThat(lossesPerThousand(list::add, i -> list.set(i, i))).isLessThan(5);
  }

  @Test
  void takingElementsOutGivesTheirObjectsBack() {
    var set = new ScalableHashSet<Integer>(1);
    var sorted = new ScalableSortedMap<Integer, int[]>();
    var list = new ScalableList<int[]>();
    int whenEmpty = managers.objects();
    for (int i = 0; i < 5000; i++) {
      set.add(i);
      sorted.put(i, new int[0]);
      list.add(i / 2, new int[0]);
    }
    for (int i = 4999; i >= 0; i--) {
      set.remove(i);
      sorted.remove(i);
      list.remove(i / 3);
    }

    assertThat(set.size() + sorted.size() + list.size()).isZero();
    // The set keeps its top level of eight leaves.
    assertThat(managers.objects()).isEqualTo(whenEmpty + 8);
  }

  private void assertTouchesAtMost(int objects, Runnable operation) {
    assertThat(trace(operation).read().size()).isBetween(1, objects);
  }

  private int lossesPerThousand(IntConsumer one, IntConsumer other) {
    int losses = 0;
    for (int i = 0; i < 1000; i++) {
      int round = i;
      Footprint first = trace(() -> one.accept(round));
      Footprint second = trace(() -> other.accept(round));
      assertThat(first.written().isEmpty()).isFalse();
      losses += first.losesTo(second) || second.losesTo(first) ? 1 : 0;
    }
    return losses;
  }

  private Footprint trace(Runnable operation) {
    managers.read.clear();
    managers.written.clear();
    managers.tracing = true;
    operation.run();
    managers.tracing = false;
    return new Footprint(identitySet(managers.read), identitySet(managers.written));
  }

  private static Set<Object> identitySet(Set<Object> objects) {
    Set<Object> copy = Collections.newSetFromMap(new IdentityHashMap<>());
    copy.addAll(objects);
    return copy;
  }
}
