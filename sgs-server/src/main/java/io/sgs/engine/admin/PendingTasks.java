package io.sgs.engine.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the scheduled tasks and jobs of each class. */
final class PendingTasks implements BackgroundScan.Findings {
  record Row(String className, long count) {}

  private static final int ROWS = 100;

  @GuardedBy("this")
  private final Map<String, Long> counts = new HashMap<>();

  @Override
  public boolean gather(PacedScan scan, Listings listings) throws InterruptedException {
    boolean whole = true;
    for (Space index : List.of(Space.TIMER, Space.WALL_TIMER, Space.JOB)) {
      // A periodic task moves ahead of the scan each time that it runs.
      var seen = new SeenIds();
      whole &=
          scan.forEach(
              KeyRange.all(index),
              entry -> {
                if (seen.add(entry.key().second())) {
                  count(listings.classOfTask(entry.key().second()));
                }
              });
    }
    return whole;
  }

  private synchronized void count(String className) {
    counts.merge(className, 1L, Long::sum);
  }

  @Override
  public synchronized List<Row> rows() {
    return counts.entrySet().stream()
        .map(count -> new Row(count.getKey(), count.getValue()))
        .sorted(Comparator.comparingLong(Row::count).reversed().thenComparing(Row::className))
        .limit(ROWS)
        .toList();
  }

  /**
   * A set of ids, with one bit for each, in at most about 10 MB. Once it is full, an id may count
   * as new twice.
   */
  private static final class SeenIds {
    private static final int MAX_WORDS = 100_000;

    private final Map<Long, Long> words = new HashMap<>();

    boolean add(long id) {
      long bit = 1L << (id % Long.SIZE);
      long word = words.getOrDefault(id / Long.SIZE, 0L);
      if (word != 0 || words.size() < MAX_WORDS) {
        words.put(id / Long.SIZE, word | bit);
      }
      return (word & bit) == 0;
    }
  }
}
