package io.sgs.launcher;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.world.ParsedRecord;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Where a world's bytes go. Sizes are before the store's compression.
 *
 * @param classes objects by class, most bytes first
 * @param records the engine's other records by kind, with their keys, most bytes first
 * @param largest the largest objects, largest first
 */
record WorldStats(List<Total> classes, List<Total> records, List<Large> largest) {
  record Total(String name, long count, long bytes) {}

  record Large(long id, String className, int bytes) {}

  static WorldStats of(StoredWorld world, int largestWanted, Progress progress) throws IOException {
    var classes = new HashMap<String, Total>();
    var records = new HashMap<String, Total>();
    Comparator<Large> bySize = Comparator.comparingInt(Large::bytes);
    var largest = new PriorityQueue<>(bySize);
    progress.begin("Counting records");
    world.forEach(
        progress,
        stored -> {
          Key key = stored.key();
          byte[] bytes = requireNonNull(stored.bytes());
          if (key.space() != Space.OBJECT) {
            add(records, ParsedRecord.kindOf(key.space()), key.encodedBytes() + bytes.length);
            return;
          }
          String className = world.className(bytes);
          add(classes, className, bytes.length);
          largest.add(new Large(key.number(), className, bytes.length));
          if (largest.size() > largestWanted) {
            largest.remove();
          }
        });
    return new WorldStats(
        sorted(classes), sorted(records), largest.stream().sorted(bySize.reversed()).toList());
  }

  private static void add(Map<String, Total> totals, String name, long bytes) {
    totals.merge(
        name,
        new Total(name, 1, bytes),
        (sum, one) -> new Total(name, sum.count() + 1, sum.bytes() + bytes));
  }

  private static List<Total> sorted(Map<String, Total> totals) {
    return totals.values().stream()
        .sorted(Comparator.comparingLong(Total::bytes).reversed().thenComparing(Total::name))
        .toList();
  }
}
