package io.sgs.perf.trial;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.server.Gauges;
import java.util.Arrays;

/** One second of a trial. There are 86,400 in a day, so it is kept small. */
public final class Sample {
  private final double seconds;
  private final String phase;
  private final double[] values;

  Sample(double seconds, String phase, Window second) {
    this.seconds = seconds;
    this.phase = phase;
    this.values =
        Arrays.stream(Column.values()).mapToDouble(column -> read(column, second)).toArray();
  }

  private static double read(Column column, Window second) {
    return switch (column) {
      case CLIENTS -> second.latest(Count.ONLINE);
      case RATE -> second.rate(Count.OPERATIONS);
      case SENT -> second.rate(Count.SENT);
      case RECEIVED -> second.rate(Count.RECEIVED);
      case P50 -> second.millis(Timing.LATENCY, 50);
      case P99 -> second.millis(Timing.LATENCY, 99);
      case MAX -> second.millis(Timing.LATENCY, 100);
      case LOOP_LAG -> second.peak(Gauges::maxLoopLagNanos) / 1e6;
      case GC_PAUSE -> second.peak(Gauges::maxGcPauseNanos) / 1e6;
      case HEAP -> second.latestGauge(Gauges::heap);
      case DIRECT -> second.latestGauge(Gauges::direct);
      case RESIDENT -> second.latestGauge(Gauges::resident);
      case FILES -> second.latestGauge(Gauges::files);
      case SERVER_CPU -> second.serverCpuPercent();
      case GENERATOR_CPU -> second.generatorCpuPercent();
    };
  }

  /** Since the trial began. */
  public double seconds() {
    return seconds;
  }

  public String phase() {
    return phase;
  }

  /** NaN if unknown. */
  @SuppressWarnings("EnumOrdinal")
  public double get(Column column) {
    return values[column.ordinal()];
  }
}
