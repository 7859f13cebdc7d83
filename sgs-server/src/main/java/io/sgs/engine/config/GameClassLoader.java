package io.sgs.engine.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads a game, and prefers the game's own copy of a library that the server uses too.
 *
 * <p>Only the libraries listed here are looked up in the game first. Every other class comes from
 * the parent first, so a program that starts a server from Java shares its own classes with the
 * game.
 */
final class GameClassLoader extends URLClassLoader {
  private static final Logger log = LoggerFactory.getLogger(GameClassLoader.class);

  /**
   * A library that the server uses only internally.
   *
   * @param parts a class from each of its jars that must match the others, named from the package
   */
  private record Library(String name, String packageName, List<String> parts) {
    Library(String name, String packageName, String... parts) {
      this(name, packageName, List.of(parts));
    }
  }

  private static final List<Library> INTERNAL =
      List.of(
          new Library("ASM", "org.objectweb.asm", "ClassReader"),
          new Library("Bouncy Castle", "org.bouncycastle", "crypto.Digest"),
          new Library("Caffeine", "com.github.benmanes.caffeine", "cache.Caffeine"),
          new Library("Dropwizard Metrics", "com.codahale.metrics", "MetricRegistry"),
          new Library("Guava", "com.google.common", "base.Preconditions"),
          new Library("Guava", "com.google.thirdparty", "publicsuffix.PublicSuffixType"),
          new Library("HdrHistogram", "org.HdrHistogram", "Histogram"),
          new Library("HikariCP", "com.zaxxer.hikari", "HikariConfig"),
          new Library(
              "Jackson",
              "com.fasterxml.jackson",
              "annotation.JsonProperty",
              "core.JsonFactory",
              "databind.ObjectMapper"),
          new Library("Micrometer", "io.micrometer", "core.instrument.MeterRegistry"),
          new Library("Nimbus JOSE", "com.nimbusds", "jose.JWSHeader"),
          new Library("picocli", "picocli", "CommandLine"),
          new Library("PostgreSQL's driver", "org.postgresql", "Driver"),
          new Library("Prometheus's client", "io.prometheus.metrics", "model.snapshots.Labels"),
          new Library("RocksDB", "org.rocksdb", "RocksDB"));

  /**
   * The API names Netty's types, and a game writes to the server's log, so these artifacts have
   * only one copy.
   */
  private static final List<String> SHARED_ARTIFACTS =
      List.of(
          "io.sgs/sgs-server",
          "io.sgs/sgs-records",
          "io.sgs/sgs-rooms",
          "io.sgs/sgs-players",
          "io.sgs/sgs-client",
          "io.netty/netty-common",
          "org.slf4j/slf4j-api",
          "ch.qos.logback/logback-core");

  static {
    registerAsParallelCapable();
  }

  private final List<String> ownPackages = new ArrayList<>();

  GameClassLoader(List<URL> classPath, ClassLoader parent) {
    super(classPath.toArray(URL[]::new), parent);
    INTERNAL.forEach(this::preferIfBundled);
    SHARED_ARTIFACTS.forEach(this::warnOfClash);
  }

  /**
   * Prefers the game's copy of a library only if that copy is complete. The server's half of a
   * library would not know the classes of the game's half.
   */
  private void preferIfBundled(Library library) {
    List<String> missing =
        library.parts().stream()
            .map(part -> library.packageName() + "." + part)
            .filter(name -> findResource(classFile(name)) == null)
            .toList();
    if (missing.isEmpty()) {
      ownPackages.add(library.packageName() + ".");
    } else if (missing.size() < library.parts().size()) {
      log.warn(
          "The game bundles only part of {}, so it runs on the server's copy. To use its own, also bundle what holds {}.",
          library.name(),
          String.join(" and ", missing));
    }
  }

  private void warnOfClash(String artifact) {
    String description = "META-INF/maven/" + artifact + "/pom.properties";
    URL own = findResource(description);
    URL servers = getParent().getResource(description);
    if (own != null && servers != null && !versionIn(own).equals(versionIn(servers))) {
      log.warn(
          "The game bundles {} {}, but shares that library with the server and runs on its {}. Build against that version, and leave the library out of sgs.app.classpath.",
          artifact.replace('/', ':'),
          versionIn(own),
          versionIn(servers));
    }
  }

  private static String versionIn(URL description) {
    try (InputStream in = GameClassPath.read(description)) {
      var properties = new Properties();
      properties.load(in);
      return properties.getProperty("version", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (ownPackages.stream().noneMatch(name::startsWith)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded != null ? loaded : findClass(name);
      } catch (ClassNotFoundException notBundled) {
        return copyFromServer(name);
      }
    }
  }

  /**
   * A game may bundle {@code asm} and rely on the server for {@code asm-tree}. The server's class
   * is then defined again here, so that it extends the game's classes and not the server's.
   */
  private Class<?> copyFromServer(String name) throws ClassNotFoundException {
    try (InputStream in = getParent().getResourceAsStream(classFile(name))) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  static String classFile(String className) {
    return className.replace('.', '/') + ".class";
  }

  /** A library's data files and native code must match its classes. */
  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }
}
