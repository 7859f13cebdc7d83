package io.sgs.engine.config;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads HTTP headers. A bar separates them, because their values hold commas and semicolons. */
final class HeaderList {
  private static final Pattern HEADER = Pattern.compile("([\\w-]+)[ \\t]*:[ \\t]*([!-~][ -~]*)");

  /** A second value for any of these headers would garble the response. */
  private static final Pattern RESERVED =
      Pattern.compile("(?i)connection|transfer-encoding|content-(length|encoding|range|type)|etag");

  private HeaderList() {}

  static List<Map.Entry<String, String>> parse(String text) {
    return Splitter.onPattern("[|\\n]")
        .trimResults()
        .omitEmptyStrings()
        .splitToStream(text)
        .map(HeaderList::parseOne)
        .toList();
  }

  private static Map.Entry<String, String> parseOne(String text) {
    var header = HEADER.matcher(text);
    if (!header.matches()) {
      throw new IllegalArgumentException("A header is a name, a colon and a value, in ASCII.");
    }
    if (RESERVED.matcher(header.group(1)).matches()) {
      throw new IllegalArgumentException("The server sets " + header.group(1) + " itself.");
    }
    return Map.entry(header.group(1), header.group(2));
  }
}
