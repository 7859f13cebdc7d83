package io.sgs.perf.trial;

/** One result of a trial. Thresholds look figures up by the names given here. */
public record Figure(String name, double value, Unit unit) {
  public static final String RATE = "rate";
  public static final String P50 = "p50";
  public static final String P99 = "p99";
  public static final String MAX = "max";
  public static final String CLIENTS = "clients";
  public static final String TICK_LATENESS = "tick lateness";
  public static final String TICK_BYTES = "bytes per player and tick";
  public static final String SESSION_BYTES = "heap and direct per session";

  public String text() {
    return unit.format(value);
  }
}
