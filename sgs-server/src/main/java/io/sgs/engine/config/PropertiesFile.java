package io.sgs.engine.config;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a properties file. {@link Properties} parses each entry; this class finds the entries, to
 * know their line numbers and to catch the backslashes that Properties would swallow silently.
 */
final class PropertiesFile {
  /**
   * Matches white space, including the no-break and zero-width spaces that come with text pasted
   * from a web page.
   */
  static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.is('\u200b'));

  private static final Logger log = LoggerFactory.getLogger(PropertiesFile.class);
  private static final int MAX_BYTES = 16 << 20;
  private static final String BACKSLASH_FIX = "Write a path with / or with doubled backslashes.";

  // These three patterns are matched against text whose doubled backslashes have been taken out.
  private static final Pattern DRIVE = Pattern.compile("(?<![\\w\\\\])[A-Za-z]\\\\?:\\\\(?![ :=])");
  private static final Pattern NOT_IN_A_PATH = Pattern.compile("\\\\(?![ :=#!]|u\\p{XDigit}{4})");
  private static final Pattern NO_ESCAPE = Pattern.compile("\\\\(?![tnrfu])[\\p{L}\\d]");

  private static final Pattern ENTRY_START = Pattern.compile("[#!]|[\\w.-]+\\s*=");

  private PropertiesFile() {}

  static List<Assignment> read(Path file) {
    if (Files.isDirectory(file)) {
      throw new ConfigException(file + " is a folder. Name the properties file in it.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    } catch (NoSuchFileException e) {
      throw new ConfigException(
          "There is no file " + file.toAbsolutePath() + ". Name the game's properties file.");
    } catch (AccessDeniedException e) {
      throw new ConfigException("This user may not read " + file + ". Change its permissions.");
    } catch (IOException e) {
      throw new ConfigException(
          "Cannot read " + file + " (" + e.getMessage() + "). Check the path.");
    }
  }

  static List<Assignment> read(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new ConfigException(name + " is over 16 MiB. Name the game's properties file.");
    }
    String text = TextDecoder.decode(bytes);
    if (text.indexOf(0) >= 0) {
      throw new ConfigException(name + " is not a text file. Name the game's properties file.");
    }
    List<String> lines = text.lines().map(SPACE::trimLeadingFrom).toList();
    var assignments = new ArrayList<Assignment>();
    int next = 0;
    while (next < lines.size()) {
      String line = lines.get(next++);
      if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) {
        continue;
      }
      String origin = name + " line " + next;
      String key = line.split("[\\h=:]", 2)[0];
      boolean ours = SettingKeys.isOurs(key) || SettingKeys.setting(key) != null;
      var entry = new StringBuilder();
      line = trimEnd(line, ours);
      while (endsInEscape(line)) {
        entry.append(line, 0, line.length() - 1);
        line = next < lines.size() ? trimEnd(lines.get(next++), ours) : "";
        if (ours && ENTRY_START.matcher(line).lookingAt()) {
          throw new ConfigException(
              "%s: %s ends in a backslash, which joins the next line to it. Remove the backslash."
                  .formatted(origin, key));
        }
      }
      entry.append(line);
      checkBackslashes(key, entry.toString(), origin);
      assignments.addAll(parse(entry.toString(), origin));
    }
    return assignments;
  }

  /** An escaped final space is kept in a game's own value; no setting of ours ends in one. */
  private static String trimEnd(String line, boolean ours) {
    String trimmed = SPACE.trimTrailingFrom(line);
    boolean escapedSpace = !ours && trimmed.length() < line.length() && endsInEscape(trimmed);
    return escapedSpace ? line.substring(0, trimmed.length() + 1) : trimmed;
  }

  private static boolean endsInEscape(String line) {
    return (line.length() - CharMatcher.is('\\').trimTrailingFrom(line).length()) % 2 == 1;
  }

  private static void checkBackslashes(String key, String entry, String origin) {
    String singles = entry.replace("\\\\", "/");
    Setting<?> setting = SettingKeys.setting(key);
    boolean path = setting != null && setting.holdsPaths(key);
    if (DRIVE.matcher(singles).find() || (path && NOT_IN_A_PATH.matcher(singles).find())) {
      throw new ConfigException(
          "%s: %s has a path with single backslashes, which a properties file reads as escapes. %s"
              .formatted(origin, key, BACKSLASH_FIX));
    }
    if (NO_ESCAPE.matcher(singles).find()) {
      log.warn("{}: a single backslash is dropped from the value. {}", origin, BACKSLASH_FIX);
    }
  }

  private static List<Assignment> parse(String entry, String origin) throws IOException {
    var parsed = new Properties();
    try {
      parsed.load(new StringReader(entry));
    } catch (IllegalArgumentException e) {
      throw new ConfigException(
          origin + ": a backslash and u must be followed by four hex digits. " + BACKSLASH_FIX);
    }
    return Assignment.allOf(parsed, origin);
  }
}
