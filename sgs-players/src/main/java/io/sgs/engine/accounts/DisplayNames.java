package io.sgs.engine.accounts;

import io.sgs.engine.auth.VisibleNames;
import io.sgs.records.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The rules for display names. */
final class DisplayNames {
  static final int MAX_CODE_POINTS = 32;

  private DisplayNames() {}

  static boolean isAllowed(String name) {
    return name.codePointCount(0, name.length()) <= MAX_CODE_POINTS
        && VisibleNames.isPrintable(name);
  }

  static void check(String name) {
    if (!isAllowed(name)) {
      throw new Refusal(
          "bad_name",
          "A name needs 1 to %d printable characters, with no space at either end."
              .formatted(MAX_CODE_POINTS));
    }
  }

  /**
   * Two names are alike if they share a key. One key would not do: a capital I is an i by case and
   * an l by shape, yet "bail" and "ball" are different names.
   */
  static List<String> keys(String name) {
    String visible = VisibleNames.skeleton(name);
    return Stream.of(visible, Confusables.skeleton(visible))
        .map(DisplayNames::withoutCase)
        // A skeleton can have capitals, such as the O that stands for a zero.
        .map(folded -> withoutCase(Confusables.skeleton(folded)))
        .distinct()
        .toList();
  }

  /** Going through capitals joins ß with ss. The form of a sigma depends on its place in a word. */
  private static String withoutCase(String text) {
    return text.toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT)
        .replace('ς', 'σ');
  }
}
