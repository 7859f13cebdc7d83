package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A project's pom, and those of its parents that lie near it. Maven judges whether they are well
 * formed; only two simple values are picked out of them here.
 *
 * @param text all of them without comments, the project's own first
 */
record Poms(List<Path> files, String text) {
  private static final int MAX_POMS = 8;
  private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
  private static final Pattern RELEASE =
      Pattern.compile("<(?:maven\\.compiler\\.)?release>\\s*(\\d+|\\$\\{([\\w.-]+)})\\s*<");

  static Poms read(Path pom) throws IOException {
    var files = new ArrayList<Path>();
    var all = new StringBuilder();
    for (Path next = pom; next != null && files.size() < MAX_POMS; ) {
      String text = COMMENT.matcher(new String(Files.readAllBytes(next), UTF_8)).replaceAll("");
      files.add(next);
      all.append(text);
      next = parentOf(next, text);
    }
    return new Poms(files, all.toString());
  }

  private static @Nullable Path parentOf(Path pom, String text) {
    String parent = element(text, "parent");
    if (parent == null) {
      return null;
    }
    String given = element(parent, "relativePath");
    try {
      Path path = pom.resolveSibling(given == null ? ".." : given).normalize();
      Path file = Files.isDirectory(path) ? path.resolve("pom.xml") : path;
      return Files.isRegularFile(file) && !file.equals(pom) ? file : null;
    } catch (InvalidPathException notAPath) {
      return null;
    }
  }

  private static @Nullable String element(String text, String name) {
    String tag = Pattern.quote(name);
    Matcher found = Pattern.compile("(?s)<" + tag + ">(.*?)</" + tag + ">").matcher(text);
    return found.find() ? found.group(1).strip() : null;
  }

  /** The Java release to compile for, or null if the poms name none. */
  @Nullable String release() {
    Matcher release = RELEASE.matcher(text);
    if (!release.find()) {
      return null;
    }
    String value = release.group(2) == null ? release.group(1) : element(text, release.group(2));
    return value != null && value.matches("\\d+") ? value : null;
  }

  String checksum() {
    // Maven's answer has absolute paths, which a copy of the project must not use.
    return Hashing.sha256().hashString(files + text, UTF_8).toString();
  }
}
