package io.sgs.engine.config;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.classpath.RestartNeededException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens the jars and class folders that {@code sgs.app.classpath} lists. */
final class GameClassPath {
  private static final String DEFAULTS = "META-INF/app.properties";

  private GameClassPath() {}

  /**
   * Opens a loader that prefers the game's libraries, unless the listener is on the JVM's own class
   * path. Such a listener is linked to the JVM's libraries, and stored objects must be read back as
   * those same classes.
   */
  static ClassLoader open(
      @Nullable Assignment given, String listener, Path base, ClassLoader parent) {
    if (given == null) {
      return parent;
    }
    try {
      return parent.getResource(GameClassLoader.classFile(listener)) != null
          ? openInPlace(given, base, parent)
          : new GameClassLoader(entries(given, base), parent);
    } catch (IOException e) {
      throw unreadable(given, e);
    }
  }

  private static URLClassLoader openInPlace(
      Assignment given, Path base, @Nullable ClassLoader parent) throws IOException {
    var urls = new ArrayList<URL>();
    for (Path entry : entries(given, base)) {
      urls.add(entry.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), parent);
  }

  /** Opens the loader of the build that is to replace the one that is serving. */
  static ClassLoader openNext(
      GameClassLoader serving, @Nullable Assignment given, Path base, Config next) {
    if (given == null) {
      throw new RestartNeededException("sgs.app.classpath is no longer set.");
    }
    List<String> longLived =
        Stream.of(
                next.get(Settings.SERVICES),
                next.get(Settings.MANAGERS),
                next.get(Settings.AUTHENTICATORS),
                next.acceptors().stream().map(AcceptorConfig::protocolClass).toList())
            .flatMap(List::stream)
            .toList();
    try {
      return serving.next(entries(given, base), longLived, next.get(Settings.APP_LISTENER));
    } catch (IOException e) {
      throw unreadable(given, e);
    }
  }

  private static List<Path> entries(Assignment given, Path base) {
    var entries = new ArrayList<Path>();
    for (Path entry : Settings.APP_CLASSPATH.read(given, base)) {
      try {
        for (Path path : expand(entry, given)) {
          check(path, given);
          entries.add(path);
        }
      } catch (IOException e) {
        throw given.error("lists " + entry + ", which cannot be read. Check its permissions.");
      }
    }
    return entries;
  }

  /** As {@link #entries}, where nothing has to exist. */
  static List<Path> listed(Assignment given, Path base) {
    var entries = new ArrayList<Path>();
    for (Path entry : Settings.APP_CLASSPATH.read(given, base)) {
      try {
        entries.addAll(expand(entry, given));
      } catch (IOException | ConfigException notBuiltYet) {
        // A folder that is not there has no jars.
      }
    }
    return entries;
  }

  private static ConfigException unreadable(Assignment given, IOException failure) {
    return given.error(
        "lists something that cannot be read (%s). Check its permissions, and let the build finish."
            .formatted(failure));
  }

  /** Returns the settings that a game ships in its own jar. */
  static List<Assignment> defaults(@Nullable Assignment given, Path base, ClassLoader parent) {
    URL url = given == null ? null : findDefaults(given, base);
    url = url != null ? url : parent.getResource(DEFAULTS);
    if (url == null) {
      return List.of();
    }
    try (InputStream in = read(url)) {
      return PropertiesFile.read(in, url.toString());
    } catch (IOException e) {
      throw new ConfigException(
          "Cannot read " + url + " (" + e.getMessage() + "). Build the game again.");
    }
  }

  private static @Nullable URL findDefaults(Assignment given, Path base) {
    try (URLClassLoader game = openInPlace(given, base, null)) {
      return game.findResource(DEFAULTS);
    } catch (IOException e) {
      throw unreadable(given, e);
    }
  }

  /**
   * Opens a resource without the JDK's cache, which would keep the jar open and go on reading it
   * after it is replaced.
   */
  private static InputStream read(URL resource) throws IOException {
    var connection = resource.openConnection();
    connection.setUseCaches(false);
    return connection.getInputStream();
  }

  private static List<Path> expand(Path entry, Assignment given) throws IOException {
    if (!entry.endsWith(FilePaths.ALL_JARS)) {
      return List.of(entry);
    }
    Path folder = requireNonNull(entry.getParent());
    check(folder, given);
    try (var files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    }
  }

  private static void check(Path path, Assignment given) {
    if (!Files.exists(path)) {
      throw given.error(
          "lists " + path + ", which does not exist. Build the game, or correct the path.");
    }
    if (!Files.isDirectory(path)) {
      try {
        new JarFile(path.toFile()).close();
      } catch (IOException e) {
        throw given.error(
            "lists " + path + ", which is not a readable jar. List jars and class folders.");
      }
    }
  }
}
