package io.sgs.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Map;

/**
 * Knows which characters look alike, by Unicode Technical Standard #39. ICU does the same, but adds
 * 15 MB to every server and Java client. So only its table is here, and a test compares the two.
 */
final class Confusables {
  /** Each line of the file has a code point and then those that stand for it, in hexadecimal. */
  private static final Map<Integer, String> PROTOTYPES = load();

  private Confusables() {}

  /** Texts that look alike have the same skeleton. */
  static String skeleton(String text) {
    return decomposed(
        decomposed(text)
            .codePoints()
            .mapToObj(each -> PROTOTYPES.getOrDefault(each, Character.toString(each)))
            .collect(joining()));
  }

  private static String decomposed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD);
  }

  private static Map<Integer, String> load() {
    try {
      return Resources.readLines(Resources.getResource(Confusables.class, "confusables.txt"), UTF_8)
          .stream()
          .map(
              line ->
                  Arrays.stream(line.split(" ", -1))
                      .mapToInt(hex -> Integer.parseInt(hex, 16))
                      .toArray())
          .collect(toUnmodifiableMap(row -> row[0], row -> new String(row, 1, row.length - 1)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
