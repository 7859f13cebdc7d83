package io.sgs.engine.accounts;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.SpoofChecker;
import io.sgs.engine.auth.VisibleNames;
import io.sgs.records.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** The rules for display names. */
final class DisplayNames {
  static final int MAX_CODE_POINTS = 32;

  private static final SpoofChecker CONFUSABLES = new SpoofChecker.Builder().build();
  private static final Normalizer2 FOLDING = Normalizer2.getNFKCCasefoldInstance();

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
    return Stream.of(visible, CONFUSABLES.getSkeleton(visible))
        .map(FOLDING::normalize)
        // A skeleton can have capitals, such as the O that stands for a zero.
        .map(folded -> FOLDING.normalize(CONFUSABLES.getSkeleton(folded)))
        .distinct()
        .toList();
  }
}
