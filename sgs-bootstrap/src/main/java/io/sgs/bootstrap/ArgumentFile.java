package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Readies {@code jvm.options} for {@code java @FILE}. Java parses the file, with its quotes,
 * escapes and comments. This class only mends what Java would misread: a byte order mark, the name
 * of another argument file, and an unquoted value that holds a space, a {@code #} or a lone quote.
 *
 * <p>Text is read as ISO 8859-1, which keeps every byte as it is.
 */
final class ArgumentFile {
  /** Makes a mended text available to the next JVM, and returns the name to read it by. */
  interface Copier {
    Path copy(byte[] text) throws IOException;
  }

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** Text within the quote {@code Q}, where a backslash escapes even the end of a line. */
  private static final String QUOTED = "Q(?:[^Q\\\\\\n]++|\\\\\\r?[\\s\\S])*+Q";

  /** The kinds of item in a file. The first alternative that fits is taken. */
  private static final Pattern ITEM =
      Pattern.compile(
          String.join(
              "|",
              "(?<comment>#[^\\r\\n]*)",
              "@(?<file>\\S+)",
              "(?<quoted>(?:[^\\s\"'#]*+(?:%s|%s))+\\S*)"
                  .formatted(QUOTED.replace('Q', '"'), QUOTED.replace('Q', '\'')),
              // An option's value runs on to the next item of any other kind.
              "-\\S*[=:]\\S*(?:[ \\t]+[^-#@\"'\\s]\\S*)*",
              "\\S+"));

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\\s#'\"]");

  private ArgumentFile() {}

  /**
   * Returns the file itself, or a copy if anything had to change.
   *
   * @param leftOut regular expressions for the options to remove
   */
  static Path prepare(Path file, List<String> leftOut, Copier copier) throws IOException {
    String original = Files.readString(file, ISO_8859_1);
    var mended = new StringBuilder();
    Matcher item = ITEM.matcher(original.replaceFirst("^" + BYTE_ORDER_MARK, ""));
    while (item.find()) {
      String unquoted = item.group().replaceAll("[\"']", "");
      boolean kept = leftOut.stream().noneMatch(unquoted::matches);
      item.appendReplacement(mended, kept ? Matcher.quoteReplacement(mend(item)) : "");
    }
    String text = item.appendTail(mended).toString();
    return text.equals(original) ? file : copier.copy(text.getBytes(ISO_8859_1));
  }

  /** Returns a copy that is deleted when this JVM exits. */
  static Path temporaryCopy(byte[] text) throws IOException {
    Path copy = Files.createTempFile("sgs-jvm", ".options");
    copy.toFile().deleteOnExit();
    return Files.write(copy, text);
  }

  private static String mend(Matcher item) throws IOException {
    String text = item.group();
    if (item.group("file") != null) {
      // Java does not follow one argument file's reference to another.
      String name = new String(item.group("file").getBytes(ISO_8859_1), Handover.COMMAND_CHARSET);
      return Files.readString(Path.of(name), ISO_8859_1) + "\n";
    }
    boolean leftToJava = item.group("comment") != null || item.group("quoted") != null;
    return leftToJava || !NEEDS_QUOTES.matcher(text).find()
        ? text
        : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
