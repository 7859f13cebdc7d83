package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.sgs.launcher.dev.Problem.Place;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folder of the game's properties file, and the places in its sources. */
record Project(Path folder) {
  private static final List<String> SOURCE_FOLDERS =
      List.of("src/main/java", "src/main/kotlin", "src", "");

  Path pom() {
    return folder.resolve("pom.xml");
  }

  Path javaSources() {
    return folder.resolve("src/main/java");
  }

  Path resources() {
    return folder.resolve("src/main/resources");
  }

  /** Neither Maven nor {@code sgs run} looks in this folder. */
  Path output() {
    return folder.resolve("target/sgs-dev");
  }

  boolean isJavaOnMaven() {
    return Files.isRegularFile(pom())
        && Files.isDirectory(javaSources())
        && !Files.exists(folder.resolve("src/main/kotlin"));
  }

  /** Names a file as the properties file would, with slashes on every system. */
  String nameOf(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    Path name =
        absolute.getRoot().equals(folder.getRoot()) ? folder.relativize(absolute) : absolute;
    return name.toString().isEmpty() ? "." : name.toString().replace(File.separatorChar, '/');
  }

  Place place(Path file, int line) {
    String source;
    try {
      source =
          new String(Files.readAllBytes(file), UTF_8)
              .lines()
              .skip(line - 1L)
              .findFirst()
              .orElse(null);
    } catch (IOException gone) {
      source = null;
    }
    return new Place(nameOf(file), line, source);
  }

  /** Returns the innermost frame that is in the game's sources, of the deepest cause with one. */
  @Nullable Place placeOf(Throwable failure) {
    for (Throwable cause : Lists.reverse(Throwables.getCausalChain(failure))) {
      for (StackTraceElement frame : cause.getStackTrace()) {
        Path file = frame.getLineNumber() > 0 ? sourceOf(frame) : null;
        if (file != null) {
          return place(file, frame.getLineNumber());
        }
      }
    }
    return null;
  }

  private @Nullable Path sourceOf(StackTraceElement frame) {
    String type = frame.getClassName();
    String name =
        type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/') + frame.getFileName();
    try {
      return SOURCE_FOLDERS.stream()
          .map(sources -> folder.resolve(sources).resolve(name))
          .filter(Files::isRegularFile)
          .findFirst()
          .orElse(null);
    } catch (InvalidPathException generated) {
      return null;
    }
  }
}
