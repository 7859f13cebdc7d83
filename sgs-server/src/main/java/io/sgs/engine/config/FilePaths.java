package io.sgs.engine.config;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads paths the same way on every system, whichever slash they were written with. */
final class FilePaths {
  private static final Pattern DRIVE_OR_SHARE = Pattern.compile("[A-Za-z]:|\\\\\\\\");

  /** A colon separates entries unless it follows a drive letter. */
  private static final Pattern SEPARATOR =
      Pattern.compile("[,;]|(?<!(?:^|[,;:\\s])[A-Za-z]):|:(?![/\\\\])");

  /** Stands for a final {@code *}, which Windows does not allow in a Path. */
  static final String ALL_JARS = File.separatorChar == '\\' ? "\u2217" : "*";

  private FilePaths() {}

  static Path resolve(String text, Path base) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException();
    }
    if (File.separatorChar != '\\' && DRIVE_OR_SHARE.matcher(text).lookingAt()) {
      throw new IllegalArgumentException("That is a Windows path, and this is not Windows.");
    }
    String path = text.replace('\\', '/').replaceFirst("\\*(\\.jar)?$", ALL_JARS);
    if (path.equals("~") || path.startsWith("~/")) {
      path = System.getProperty("user.home") + path.substring(1);
    }
    try {
      return base.resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException(
          "This system cannot use the name; if it is not ASCII, run with LC_ALL=C.UTF-8.", e);
    }
  }

  static List<Path> resolveList(String text, Path base) {
    return SEPARATOR
        .splitAsStream(text)
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .map(entry -> resolve(entry, base))
        .toList();
  }
}
