package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.StoreFailedException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Tells one build of a game from another, by the class files on {@code sgs.app.classpath}. */
final class Build {
  private Build() {}

  /** It does not depend on where the classes are, on their dates, or on how they are packed. */
  static long digest(Config config) {
    long sum = 0;
    if (!config.get(Settings.APP_CLASSPATH).isEmpty()
        && config.classLoader() instanceof URLClassLoader game) {
      for (URL entry : game.getURLs()) {
        sum += digest(Path.of(URI.create(entry.toString())));
      }
    }
    return sum;
  }

  private static long digest(Path entry) {
    try {
      return Files.isDirectory(entry) ? ofFolder(entry.toRealPath()) : ofJar(entry);
    } catch (IOException | UncheckedIOException unreadable) {
      throw new StoreFailedException(
          "Cannot read all of %s, which sgs.app.classpath lists (%s). Check its permissions."
              .formatted(entry, unreadable.getMessage()));
    }
  }

  private static long ofJar(Path jar) throws IOException {
    try (var zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .filter(entry -> entry.getName().endsWith(".class"))
          .mapToLong(entry -> ofClass(entry.getName(), entry.getCrc()))
          .sum();
    }
  }

  private static long ofFolder(Path folder) throws IOException {
    long sum = 0;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
        sum += ofClass(name, Hashing.crc32().hashBytes(Files.readAllBytes(file)).padToLong());
      }
    }
    return sum;
  }

  private static long ofClass(String name, long crc) {
    return Hashing.farmHashFingerprint64().hashString(name + " " + crc, UTF_8).asLong();
  }
}
