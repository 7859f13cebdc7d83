package io.sgs.engine.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Tracks the keys with the highest scores in the last five to ten minutes, in bounded memory. When
 * a period's table is full its lighter half is dropped, so a heavy key stays however many others
 * pass through. Thread-safe.
 */
final class HeavyHitters<K, S extends HeavyHitters.Score<S>> {
  interface Score<S> {
    long weight();

    void add(S other);
  }

  static final long PERIOD_NANOS = TimeUnit.MINUTES.toNanos(5);
  static final int MAX_KEYS = 2048;

  private final Supplier<S> empty;
  private final LongSupplier nanoTime;

  @GuardedBy("this")
  private Map<K, S> current = new HashMap<>();

  @GuardedBy("this")
  private Map<K, S> previous = Map.of();

  @GuardedBy("this")
  private long startedNanos;

  HeavyHitters(Supplier<S> empty, LongSupplier nanoTime) {
    this.empty = empty;
    this.nanoTime = nanoTime;
    startedNanos = nanoTime.getAsLong();
  }

  synchronized void update(K key, Consumer<S> change) {
    age();
    if (current.size() == MAX_KEYS && !current.containsKey(key)) {
      heaviestFirst(current)
          .skip(MAX_KEYS / 2)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(current::remove);
    }
    change.accept(current.computeIfAbsent(key, absent -> empty.get()));
  }

  /** Returns copies of the heaviest keys' scores, heaviest first. */
  List<Map.Entry<K, S>> top(int count) {
    var sums = new HashMap<K, S>();
    synchronized (this) {
      age();
      for (Map<K, S> period : List.of(previous, current)) {
        period.forEach((key, score) -> sums.computeIfAbsent(key, absent -> empty.get()).add(score));
      }
    }
    return heaviestFirst(sums).limit(count).toList();
  }

  private Stream<Map.Entry<K, S>> heaviestFirst(Map<K, S> scores) {
    return scores.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().weight()));
  }

  @GuardedBy("this")
  private void age() {
    long periods = (nanoTime.getAsLong() - startedNanos) / PERIOD_NANOS;
    if (periods > 0) {
      previous = periods == 1 ? current : Map.of();
      current = new HashMap<>();
      startedNanos += periods * PERIOD_NANOS;
    }
  }
}
