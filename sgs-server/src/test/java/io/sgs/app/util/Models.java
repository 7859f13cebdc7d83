package io.sgs.app.util;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Seeded operations that must do the same to one of our collections and to the JDK's. */
final class Models {
  private Models() {}

  /** Chooses an operation and returns what it gave. It adds more than it removes if growing. */
  interface Step<C> {
    Object apply(C collection, Random random, boolean growing);
  }

  record Model<C>(
      String name, Supplier<C> ours, Supplier<C> reference, Step<C> step, Function<C, ?> content) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A plain key whose hash collides with a third of all others. */
  record Colliding(int number) implements Serializable {
    @Override
    public int hashCode() {
      return number % 3;
    }
  }

  enum Colour {
    RED,
    GREEN,
    BLUE
  }

  static List<Model<?>> all() {
    return List.of(
        hashMap("hash map", 32),
        hashMap("hash map of one writer", 1),
        new Model<Set<Object>>(
            "hash set", ScalableHashSet::new, HashSet::new, Models::stepSet, HashSet::new),
        deque("deque", Models::element),
        deque("deque of duplicates", random -> random.nextInt(3)),
        list("list", 5, 10),
        list("list of wide nodes", 24, 1),
        list("list of tiny nodes", 2, 1),
        new Model<NavigableMap<Integer, Object>>(
            "sorted map",
            () -> new ScalableSortedMap<>(Collections.reverseOrder()),
            () -> new TreeMap<>(Collections.reverseOrder()),
            Models::stepSorted,
            Models::copyOfEntries));
  }

  private static Model<Map<Object, Object>> hashMap(String name, int concurrency) {
    return new Model<>(
        name,
        () -> new ScalableHashMap<>(concurrency),
        HashMap::new,
        Models::stepMap,
        HashMap::new);
  }

  private static Model<Deque<Object>> deque(String name, Function<Random, Object> elements) {
    return new Model<>(
        name,
        ScalableDeque::new,
        ArrayDeque::new,
        (deque, random, growing) -> stepDeque(deque, elements.apply(random), random, growing),
        ArrayList::new);
  }

  private static Model<List<Object>> list(String name, int branchingFactor, int bucketSize) {
    return new Model<>(
        name,
        () -> new ScalableList<>(branchingFactor, bucketSize),
        ArrayList::new,
        Models::stepList,
        ArrayList::new);
  }

  private static Object element(Random random) {
    int number = random.nextInt(200);
    return switch (random.nextInt(6)) {
      case 0 -> number;
      case 1 -> (long) number << 32;
      case 2 -> "name" + number;
      case 3 -> "long".repeat(20) + number;
      case 4 -> new Colliding(number);
      default -> Colour.values()[number % 3];
    };
  }

  private static boolean adds(Random random, boolean growing) {
    return random.nextInt(10) < (growing ? 7 : 1);
  }

  private static Object stepMap(Map<Object, Object> map, Random random, boolean growing) {
    Object key = random.nextInt(100) == 0 ? null : element(random);
    if (adds(random, growing)) {
      return map.put(key, random.nextInt(10) == 0 ? null : element(random));
    }
    return random.nextInt(4) == 0 ? map.get(key) : map.remove(key);
  }

  private static Object stepSet(Set<Object> set, Random random, boolean growing) {
    Object element = element(random);
    if (adds(random, growing)) {
      return set.add(element);
    }
    return random.nextInt(4) == 0 ? set.contains(element) : set.remove(element);
  }

  private static Object stepDeque(
      Deque<Object> deque, Object element, Random random, boolean growing) {
    if (adds(random, growing)) {
      return random.nextBoolean() ? deque.offerFirst(element) : deque.offerLast(element);
    }
    return switch (random.nextInt(5)) {
      case 0 -> deque.pollFirst();
      case 1 -> deque.pollLast();
      case 2 -> deque.removeFirstOccurrence(element);
      case 3 -> deque.removeLastOccurrence(element);
      default -> Arrays.asList(deque.contains(element), deque.peekFirst(), deque.peekLast());
    };
  }

  private static Object stepList(List<Object> list, Random random, boolean growing) {
    int index = random.nextInt(list.size() + 1);
    if (adds(random, growing) || list.isEmpty()) {
      switch (random.nextInt(4)) {
        case 0 -> list.add(element(random));
        case 1 -> list.add(0, element(random));
        case 2 -> list.listIterator(index).add(element(random));
        default -> list.add(index, element(random));
      }
      return list.size();
    }
    index %= list.size();
    return switch (random.nextInt(5)) {
      case 0 -> list.set(index, element(random));
      case 1 -> list.remove(list.size() - 1);
      case 2 -> {
        ListIterator<Object> cursor = list.listIterator(index + 1);
        Object removed = cursor.previous();
        cursor.remove();
        yield Arrays.asList(removed, cursor.nextIndex(), cursor.hasNext() ? cursor.next() : null);
      }
      default -> list.remove(index);
    };
  }

  private static Object stepSorted(
      NavigableMap<Integer, Object> map, Random random, boolean growing) {
    int key = random.nextInt(2000);
    if (adds(random, growing)) {
      return map.put(key, element(random));
    }
    NavigableMap<Integer, Object> range =
        map.subMap(key + random.nextInt(300), random.nextBoolean(), key, random.nextBoolean());
    if (random.nextBoolean()) {
      range = range.descendingMap();
    }
    int probe = key - 50 + random.nextInt(400);
    return switch (random.nextInt(6)) {
      case 0 -> map.remove(key);
      case 1 -> map.pollLastEntry();
      case 2 -> List.of(range.size(), copyOfEntries(range));
      case 3 ->
          Arrays.asList(
              range.lowerKey(probe),
              range.floorKey(probe),
              range.ceilingEntry(probe),
              range.higherKey(probe));
      default -> range.pollFirstEntry();
    };
  }

  private static List<?> copyOfEntries(Map<Integer, Object> map) {
    return map.entrySet().stream().map(Map.Entry::copyOf).toList();
  }
}
