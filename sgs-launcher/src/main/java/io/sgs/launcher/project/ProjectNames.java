package io.sgs.launcher.project;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;
import javax.lang.model.SourceVersion;

/** What a folder's name becomes in prose, in Maven and in Java. */
record ProjectNames(String title, String artifact, String javaPackage) {
  private static final int MAX_LENGTH = 64;

  static ProjectNames of(String folder) {
    String ascii =
        Normalizer.normalize(folder, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^a-z0-9]+", "-");
    String words =
        CharMatcher.is('-').trimFrom(ascii.substring(0, Math.min(ascii.length(), MAX_LENGTH)));
    // The artifact names a jar and the package a folder, in clones on Windows too.
    String artifact = words.isEmpty() ? "game" : isDevice(words) ? "game-" + words : words;
    String joined = artifact.replace("-", "");
    // The JVM keeps the package "java" to itself.
    boolean legal = SourceVersion.isName(joined) && !joined.equals("java") && !isDevice(joined);
    // In the properties file, a backslash would begin an escape, and "${" a variable.
    String title = folder.replaceAll("[\\p{Cc}\\p{Z}\\\\]+", " ").replace("${", "$ {").strip();
    return new ProjectNames(
        title.isEmpty() ? artifact : title, artifact, legal ? joined : "game" + joined);
  }

  /** Whether Windows keeps a file name for a device, as it does "aux" and "NUL.txt". */
  static boolean isDevice(String name) {
    return name.matches("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");
  }
}
