package io.sgs.engine.auth;

import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * Tells how a name looks to other players. It knows invisible characters, kinds of space and
 * Unicode normalization, but not different letters of one shape, such as Latin and Cyrillic "a".
 *
 * <p>Skeletons are stored, so a change to {@link #skeleton} needs a new index of them.
 */
public final class VisibleNames {
  /** Format characters, and the rest of Unicode's Default_Ignorable_Code_Point. */
  private static final String INVISIBLE =
      "\\p{Cf}\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{2065}\\x{3164}"
          + "\\x{FE00}-\\x{FE0F}\\x{FFA0}\\x{FFF0}-\\x{FFF8}\\x{E0000}-\\x{E0FFF}";

  /** Spaces, the empty Braille cell and the musical null notehead. */
  private static final String BLANK = "\\p{Zs}\\x{2800}\\x{1D159}";

  /** These characters reorder the letters that follow, so that "tik" can show as "kit". */
  private static final String REORDERING = "\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}";

  /** The thinnest spaces, Hangul fillers and object marks show as a gap in only some fonts. */
  private static final String MAYBE_BLANK =
      "\\x{2006}\\x{2009}\\x{200A}\\x{115F}\\x{1160}\\x{3164}\\x{FFA0}\\x{FFFC}";

  private static final Pattern INVISIBLES = Pattern.compile("[" + INVISIBLE + "]+");
  private static final Pattern BLANKS = Pattern.compile("[" + BLANK + "]+");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}" + REORDERING + MAYBE_BLANK + "]");

  private VisibleNames() {}

  /**
   * Whether the name shows as something, with no blank at either end, and in the order written.
   * Joiners and variation selectors are allowed, because emoji and Persian need them.
   */
  public static boolean isPrintable(String name) {
    String shown = withPlainSpaces(withoutInvisibles(name));
    return !shown.isEmpty() && shown.equals(shown.strip()) && !UNPRINTABLE.matcher(name).find();
  }

  /** Names that look alike have one skeleton. A plain name is its own skeleton. */
  public static String skeleton(String name) {
    // Invisible characters go first, because one between a letter and its accent keeps them apart.
    return withPlainSpaces(Normalizer.normalize(withoutInvisibles(name), Normalizer.Form.NFKC))
        .strip();
  }

  private static String withoutInvisibles(String text) {
    return INVISIBLES.matcher(text).replaceAll("");
  }

  /** A web page shows a run of spaces as one. */
  private static String withPlainSpaces(String text) {
    return BLANKS.matcher(text).replaceAll(" ");
  }
}
