package io.sgs.engine.config;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads and writes numbers that may carry a unit: 8192, 8k, 8 KiB, 1.5 s. */
enum Units {
  NONE("", new Unit(1, "")),
  BYTES(
      "Sizes are written like 8192, 8k or 8 KiB.",
      new Unit(1L << 40, "TiB", "t", "tb"),
      new Unit(1L << 30, "GiB", "g", "gb"),
      new Unit(1L << 20, "MiB", "m", "mb"),
      new Unit(1L << 10, "KiB", "k", "kb"),
      new Unit(1, "B", "", "byte", "bytes")),
  MILLIS(
      "Times are written like 250 ms, 10 s or 2 min.",
      new Unit(86_400_000, "d", "day", "days"),
      new Unit(3_600_000, "h", "hour", "hours"),
      new Unit(60_000, "min", "m", "mins", "minute", "minutes"),
      new Unit(1000, "s", "sec", "secs", "second", "seconds"),
      new Unit(1, "ms", "", "millis", "millisecond", "milliseconds"));

  private static final Pattern QUANTITY =
      Pattern.compile("([+-]?\\d{1,30}(?:\\.\\d{1,30})?)\\h*([a-zA-Z]*)");

  private record Unit(long factor, String symbol, List<String> spellings) {
    Unit(long factor, String symbol, String... spellings) {
      this(factor, symbol, List.of(spellings));
    }

    boolean isSpelt(String text) {
      return symbol.equalsIgnoreCase(text) || spellings.contains(text.toLowerCase(Locale.ROOT));
    }
  }

  private final String hint;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Unit> largestFirst;

  Units(String hint, Unit... largestFirst) {
    this.hint = hint;
    this.largestFirst = List.of(largestFirst);
  }

  long parse(String text, long min, long max) {
    var quantity = QUANTITY.matcher(text);
    if (!quantity.matches()) {
      throw new IllegalArgumentException(hint);
    }
    String number = quantity.group(1);
    if (number.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
      throw new IllegalArgumentException("The point could mark decimals or thousands.");
    }
    Unit unit =
        largestFirst.stream()
            .filter(candidate -> candidate.isSpelt(quantity.group(2)))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(hint));
    var amount = new BigDecimal(number).multiply(BigDecimal.valueOf(unit.factor()));
    if (unit.factor() == 1 && amount.stripTrailingZeros().scale() > 0) {
      throw new IllegalArgumentException(hint);
    }
    if (amount.compareTo(BigDecimal.valueOf(min)) < 0
        || amount.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new IllegalArgumentException();
    }
    return amount.longValue();
  }

  String range(long min, long max) {
    return "from " + format(min) + " to " + format(max);
  }

  private String format(long amount) {
    for (Unit unit : largestFirst) {
      if (amount != 0 && amount % unit.factor() == 0) {
        return amount / unit.factor() + " " + unit.symbol();
      }
    }
    return "0";
  }
}
