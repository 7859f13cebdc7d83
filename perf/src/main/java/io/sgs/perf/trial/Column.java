package io.sgs.perf.trial;

/** What is sampled each second. */
public enum Column {
  CLIENTS("clients", Unit.COUNT),
  RATE("rate", Unit.PER_SECOND),
  SENT("sent", Unit.PER_SECOND),
  RECEIVED("received", Unit.PER_SECOND),
  P50("p50", Unit.MILLISECONDS),
  P99("p99", Unit.MILLISECONDS),
  MAX("max", Unit.MILLISECONDS),
  LOOP_LAG("lag", Unit.MILLISECONDS),
  GC_PAUSE("gc", Unit.MILLISECONDS),
  HEAP("heap", Unit.BYTES),
  DIRECT("direct", Unit.BYTES),
  RESIDENT("resident", Unit.BYTES),
  FILES("files", Unit.COUNT),
  SERVER_CPU("cpu", Unit.PERCENT),
  GENERATOR_CPU("generator", Unit.PERCENT);

  private final String label;
  private final Unit unit;

  Column(String label, Unit unit) {
    this.label = label;
    this.unit = unit;
  }

  public String label() {
    return label;
  }

  public Unit unit() {
    return unit;
  }
}
