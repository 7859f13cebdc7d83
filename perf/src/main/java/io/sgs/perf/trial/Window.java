package io.sgs.perf.trial;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Tally;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.server.Gauges;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What clients and the server did between two polls. Whatever is unknown is NaN. */
public final class Window {
  private final Supplier<Tally> source;
  private final long startNanos;
  private final Tally first;
  private final @Nullable Gauges firstGauges;
  private final Tally timings = new Tally();

  private long endNanos;
  private Tally last;
  private @Nullable Gauges lastGauges;
  private @Nullable Gauges peaks;
  private boolean counting = true;

  Window(Supplier<Tally> source, long nowNanos, @Nullable Gauges gauges) {
    this.source = source;
    startNanos = nowNanos;
    endNanos = nowNanos;
    first = source.get();
    last = first;
    firstGauges = gauges;
    lastGauges = gauges;
  }

  void extend(long nowNanos, @Nullable Gauges gauges) {
    Tally tally = source.get();
    timings.mergeTimings(tally);
    if (counting) {
      endNanos = nowNanos;
      last = tally;
      lastGauges = gauges;
      if (gauges != null) {
        peaks = peaks == null ? gauges : peaks.max(gauges);
      }
    }
  }

  /** Ends the period that rates cover. Answers still count as latency: the last are the slowest. */
  public void stopCounting() {
    counting = false;
  }

  public double seconds() {
    return (endNanos - startNanos) / 1e9;
  }

  public long latest(Count count) {
    return last.get(count);
  }

  public long growth(Count count) {
    return last.get(count) - first.get(count);
  }

  public double rate(Count count) {
    return growth(count) / seconds();
  }

  /** Whether the server owes answers, and has given none in this window. */
  public boolean isUnanswered() {
    return growth(Count.OPERATIONS) == 0 && latest(Count.OWED) > latest(Count.SETTLED);
  }

  public double millis(Timing timing, double percentile) {
    Histogram micros = timings.timing(timing);
    return micros.getTotalCount() == 0 ? Double.NaN : micros.getValueAtPercentile(percentile) / 1e3;
  }

  public double latestGauge(ToLongFunction<Gauges> gauge) {
    return known(lastGauges, gauge);
  }

  public double peak(ToLongFunction<Gauges> gauge) {
    return known(peaks, gauge);
  }

  public double gaugeGrowth(ToLongFunction<Gauges> gauge) {
    return known(lastGauges, gauge) - known(firstGauges, gauge);
  }

  /** Of one core. */
  public double serverCpuPercent() {
    return gaugeGrowth(Gauges::cpuNanos) / seconds() / 1e7;
  }

  /** Of one core. */
  public double databaseCpuPercent() {
    return gaugeGrowth(gauges -> gauges.store().databaseCpuNanos()) / seconds() / 1e7;
  }

  /** Of one core, for all of the generators' threads together. */
  public double generatorCpuPercent() {
    return rate(Count.CPU_NANOS) / 1e7;
  }

  /** Says why, if the generator rather than the server set this window's figures. */
  public Optional<String> generatorLimit() {
    double busyPercent = generatorCpuPercent() / latest(Count.THREADS);
    if (busyPercent > 90) {
      return Optional.of("its threads were " + Unit.PERCENT.format(busyPercent) + " busy");
    }
    double lateMillis = millis(Timing.SEND_DELAY, 99);
    if (lateMillis > 5 && lateMillis > millis(Timing.LATENCY, 99) / 2) {
      return Optional.of("it sent " + Unit.MILLISECONDS.format(lateMillis) + " late at p99");
    }
    return Optional.empty();
  }

  private static double known(@Nullable Gauges gauges, ToLongFunction<Gauges> gauge) {
    return gauges == null || gauge.applyAsLong(gauges) < 0
        ? Double.NaN
        : (double) gauge.applyAsLong(gauges);
  }
}
