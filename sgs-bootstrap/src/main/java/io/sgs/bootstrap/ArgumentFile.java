package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Readies {@code jvm.options} for {@code java @FILE}. Java parses the file, with its quotes,
 * escapes and comments. This class only mends what Java would misread: a byte order mark, and an
 * unquoted value that holds a space, a {@code #} or one apostrophe.
 */
final class ArgumentFile {
  /** UTF-8's mark, as it reads in the charset that keeps every other byte as it is. */
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** A comment, or a line that has quotes before any comment. */
  private static final Pattern LEFT_TO_JAVA = Pattern.compile("\\s*#|[^#]*(\"|'.*')");

  /** An option with a value, up to the next option or comment. */
  private static final Pattern OPTION =
      Pattern.compile("(?<!\\S)-\\S*[=:]\\S*([ \\t]+[^-#\\s]\\S*)*");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\\s#']");

  private ArgumentFile() {}

  /**
   * Returns the file itself, or a temporary copy if anything had to change.
   *
   * @param leftOut regular expressions for the options to remove
   */
  static Path prepare(Path file, List<String> leftOut) throws IOException {
    String original = Files.readString(file, ISO_8859_1);
    String[] lines = original.replaceFirst("^" + BYTE_ORDER_MARK, "").split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      if (!LEFT_TO_JAVA.matcher(lines[i]).lookingAt()) {
        lines[i] = OPTION.matcher(lines[i]).replaceAll(ArgumentFile::quoteIfNeeded);
      }
    }
    String mended = String.join("\n", lines);
    for (String option : leftOut) {
      mended = mended.replaceAll("(?<!\\S)" + option + "(?!\\S)", "");
    }
    return mended.equals(original)
        ? file
        : Files.writeString(Files.createTempFile("sgs-jvm", ".options"), mended, ISO_8859_1);
  }

  private static String quoteIfNeeded(MatchResult match) {
    String option = match.group();
    return Matcher.quoteReplacement(
        NEEDS_QUOTES.matcher(option).find() ? '"' + option.replace("\\", "\\\\") + '"' : option);
  }
}
