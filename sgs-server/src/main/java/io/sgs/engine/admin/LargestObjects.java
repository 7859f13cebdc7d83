package io.sgs.engine.admin;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the objects with the most stored bytes. */
final class LargestObjects implements BackgroundScan.Findings {
  record Row(long id, String className, @Nullable String name, int bytes) {}

  private static final int ROWS = 20;
  private static final Comparator<Row> BY_SIZE = Comparator.comparingInt(Row::bytes);

  @GuardedBy("this")
  private final PriorityQueue<Row> largest = new PriorityQueue<>(BY_SIZE);

  private volatile Map<Long, String> names = Map.of();

  @Override
  public boolean gather(PacedScan scan, Listings listings) throws InterruptedException {
    boolean whole = scan.forEach(KeyRange.all(Space.OBJECT), object -> offer(object, listings));
    Map<Long, String> bound =
        Listings.namesOf(rows().stream().map(Row::id).collect(Collectors.toSet()), scan);
    bound.replaceAll((id, name) -> listings.plain.ofBinding(name));
    names = bound;
    return whole;
  }

  private synchronized void offer(Version object, Listings listings) {
    byte[] bytes = requireNonNull(object.bytes());
    if (largest.size() == ROWS) {
      if (bytes.length <= largest.element().bytes()) {
        return;
      }
      largest.remove();
    }
    largest.add(new Row(object.key().number(), listings.className(bytes), null, bytes.length));
  }

  @Override
  public synchronized List<Row> rows() {
    return largest.stream()
        .sorted(BY_SIZE.reversed())
        .map(row -> new Row(row.id(), row.className(), names.get(row.id()), row.bytes()))
        .toList();
  }
}
