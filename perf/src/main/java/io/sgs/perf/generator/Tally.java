package io.sgs.perf.generator;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Running counts, with the timings and faults since the previous tally. Not thread-safe. */
public final class Tally {
  private static final int SIGNIFICANT_DIGITS = 2;
  private static final int MAX_FAULTS_KEPT = 5;

  private final long[] counts = new long[Count.values().length];
  private final Map<Timing, Histogram> timings = new EnumMap<>(Timing.class);
  private final List<String> faults = new ArrayList<>();
  private long lastReadyNanos;

  @SuppressWarnings("EnumOrdinal") // Counted on every message.
  public void add(Count count, long amount) {
    counts[count.ordinal()] += amount;
  }

  @SuppressWarnings("EnumOrdinal")
  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public Histogram timing(Timing timing) {
    return timings.computeIfAbsent(timing, unused -> new Histogram(SIGNIFICANT_DIGITS));
  }

  /** The first few faults; {@link Count#FAULTS} counts them all. */
  public List<String> faults() {
    return faults;
  }

  public void describeFault(String description) {
    if (faults.size() < MAX_FAULTS_KEPT) {
      faults.add(description);
    }
  }

  /** When the latest client became ready, on the {@link EpochClock}. */
  public long lastReadyNanos() {
    return lastReadyNanos;
  }

  public void readyAt(long nanos) {
    lastReadyNanos = Math.max(lastReadyNanos, nanos);
  }

  public void merge(Tally other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
    mergeTimings(other);
    other.faults.forEach(this::describeFault);
    readyAt(other.lastReadyNanos);
  }

  public void mergeTimings(Tally other) {
    other.timings.forEach((timing, histogram) -> timing(timing).add(histogram));
  }

  /** Returns a copy, and starts a new interval. */
  Tally take() {
    var copy = new Tally();
    copy.merge(this);
    timings.values().forEach(Histogram::reset);
    faults.clear();
    return copy;
  }
}
