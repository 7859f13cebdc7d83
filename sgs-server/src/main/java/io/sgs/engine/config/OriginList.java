package io.sgs.engine.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a list of web origins into the form in which browsers send them. */
final class OriginList {
  private static final Pattern ORIGIN =
      Pattern.compile("\\*|null|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

  private OriginList() {}

  static List<String> parse(String text) {
    return Arrays.stream(text.split("[,;\\s]+", -1))
        .filter(entry -> !entry.isEmpty())
        .map(OriginList::normalize)
        .toList();
  }

  private static String normalize(String entry) {
    String origin = entry.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!ORIGIN.matcher(origin).matches()) {
      throw new IllegalArgumentException(
          "An origin is a scheme, a host in ASCII and perhaps a port, with no path or wildcard.");
    }
    return origin.replaceFirst("^(http://.*):80$", "$1").replaceFirst("^(https://.*):443$", "$1");
  }
}
