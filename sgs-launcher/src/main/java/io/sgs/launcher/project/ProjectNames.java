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
    String artifact = words.isEmpty() ? "game" : words;
    String joined = artifact.replace("-", "");
    // The JVM keeps the package "java" to itself.
    boolean legal = SourceVersion.isName(joined) && !joined.equals("java");
    String title = folder.replaceAll("[\\p{Cc}\\p{Z}\\\\]+", " ").strip();
    return new ProjectNames(
        title.isEmpty() ? artifact : title, artifact, legal ? joined : "game" + joined);
  }
}
