package io.sgs.perf;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads a command line into a class of options. */
final class Arguments {
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|min|h|d|)");
  private static final Duration LONGEST = Duration.ofDays(365);

  private Arguments() {}

  /** A later option replaces an earlier one, which is how a variant changes it. */
  static CommandLine parser(Object options) {
    return new CommandLine(options)
        .setExpandAtFiles(false)
        .setAllowOptionsAsOptionParameters(true)
        .setOverwrittenOptionsAllowed(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28)
        .registerConverter(Duration.class, Arguments::time)
        .registerConverter(HostAndPort.class, Arguments::hostAndPort)
        .registerConverter(Integer.class, Arguments::whole)
        .registerConverter(int.class, Arguments::whole);
  }

  static <T> T parse(T options, List<String> arguments) {
    parser(options).parseArgs(arguments.toArray(String[]::new));
    return options;
  }

  private static Duration time(String text) {
    Matcher parts = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (parts.matches()) {
      double amount = Double.parseDouble(parts.group(1));
      double unitSeconds =
          switch (parts.group(2)) {
            case "ms" -> 0.001;
            case "s" -> 1;
            case "m", "min" -> 60;
            case "h" -> 3600;
            case "d" -> 86_400;
            default -> amount == 0 ? 0 : Double.NaN;
          };
      if (amount * unitSeconds <= (double) LONGEST.toSeconds()) {
        return Duration.ofNanos(Math.round(amount * unitSeconds * 1e9));
      }
    }
    throw new TypeConversionException(
        "'" + text + "' is not a time of up to 365d with its unit, such as 50ms, 10s, 5min or 24h");
  }

  private static int whole(String text) {
    try {
      return Integer.parseInt(text.replaceAll("[_,](?=\\d{3}(?!\\d))", ""));
    } catch (NumberFormatException e) {
      throw new TypeConversionException(
          "'" + text + "' is not a whole number of up to " + Integer.MAX_VALUE);
    }
  }

  private static HostAndPort hostAndPort(String text) {
    try {
      HostAndPort address = HostAndPort.fromString(text);
      if (address.hasPort() && !address.getHost().isEmpty()) {
        return address;
      }
    } catch (IllegalArgumentException e) {
      // Refused below, as one without a port is.
    }
    throw new TypeConversionException("'" + text + "' is not HOST:PORT");
  }
}
