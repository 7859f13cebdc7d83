package io.sgs.perf.trial;

import java.util.Locale;

/** What a number measures, and how it is shown to a person. */
public enum Unit {
  COUNT,
  MEAN,
  PER_SECOND,
  MILLISECONDS,
  MICROSECONDS,
  BYTES,
  PERCENT;

  /** NaN stands for unknown. */
  public String format(double value) {
    if (Double.isNaN(value)) {
      return "-";
    }
    return switch (this) {
      case COUNT -> digits(value, 0);
      case MEAN -> short3(value);
      case PER_SECOND -> digits(value, Math.abs(value) < 10 && value != 0 ? 1 : 0) + "/s";
      case MILLISECONDS ->
          Math.abs(value) < 1000 ? short3(value) + " ms" : short3(value / 1000) + " s";
      case MICROSECONDS -> short3(value) + " us";
      case BYTES ->
          Math.abs(value) < 1 << 20 ? digits(value, 0) + " B" : short3(value / (1 << 20)) + " MiB";
      case PERCENT -> short3(value) + "%";
    };
  }

  /** The unit's name in files for programs. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String short3(double value) {
    double size = Math.abs(value);
    return digits(value, size >= 100 || size == 0 ? 0 : size >= 10 ? 1 : 2);
  }

  private static String digits(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
