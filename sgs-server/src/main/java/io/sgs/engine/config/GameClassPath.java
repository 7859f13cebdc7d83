package io.sgs.engine.config;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/** Opens the jars and class folders that {@code sgs.app.classpath} lists. */
final class GameClassPath {
  private static final String DEFAULTS = "META-INF/app.properties";

  private GameClassPath() {}

  /**
   * Opens a loader that prefers the game's libraries, unless the listener is missing or is on the
   * JVM's own class path. Such a listener is linked to the JVM's libraries, and stored objects must
   * be read back as those same classes.
   */
  static ClassLoader open(@Nullable Assignment given, @Nullable Assignment listener, Path base) {
    ClassLoader parent = Thread.currentThread().getContextClassLoader();
    if (parent == null) {
      parent = GameClassPath.class.getClassLoader();
    }
    if (given == null) {
      return parent;
    }
    var urls = new ArrayList<URL>();
    for (Path entry : Settings.APP_CLASSPATH.read(given, base)) {
      try {
        for (Path path : expand(entry, given)) {
          check(path, given);
          urls.add(path.toUri().toURL());
        }
      } catch (IOException e) {
        throw given.error("lists " + entry + ", which cannot be read. Check its permissions.");
      }
    }
    return listener == null
            || parent.getResource(GameClassLoader.classFile(listener.value().strip())) != null
        ? new URLClassLoader(urls.toArray(URL[]::new), parent)
        : new GameClassLoader(urls, parent);
  }

  /** Returns the settings that a game ships in its own jar. */
  static List<Assignment> defaults(ClassLoader loader) {
    URL own = loader instanceof URLClassLoader game ? game.findResource(DEFAULTS) : null;
    URL url = own != null ? own : loader.getResource(DEFAULTS);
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

  /**
   * Opens a resource without the JDK's cache, which would keep the jar open and go on reading it
   * after it is replaced.
   */
  static InputStream read(URL resource) throws IOException {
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
