package io.sgs.engine.classpath;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides, for each library that both have, whether a game runs on its own copy or the server's.
 */
final class BundledLibraries {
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

  private final GameClassLoader game;
  private final List<String> ownPackages = new ArrayList<>();

  BundledLibraries(GameClassLoader game) {
    this.game = game;
    INTERNAL.forEach(this::preferIfBundled);
    SHARED_ARTIFACTS.forEach(this::warnOfClash);
  }

  boolean prefersGame(String className) {
    return ownPackages.stream().anyMatch(className::startsWith);
  }

  /**
   * Prefers the game's copy of a library only if that copy is complete. The server's half of a
   * library would not know the classes of the game's half.
   */
  private void preferIfBundled(Library library) {
    List<String> missing =
        library.parts().stream()
            .map(part -> library.packageName() + "." + part)
            .filter(name -> game.findResource(GameClassLoader.classFile(name)) == null)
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
    URL own = game.findResource(description);
    URL servers = game.getParent().getResource(description);
    if (own != null && servers != null && !versionIn(own).equals(versionIn(servers))) {
      log.warn(
          "The game bundles {} {}, but shares that library with the server and runs on its {}. Build against that version, and leave the library out of sgs.app.classpath.",
          artifact.replace('/', ':'),
          versionIn(own),
          versionIn(servers));
    }
  }

  private static String versionIn(URL description) {
    try (InputStream in = description.openStream()) {
      var properties = new Properties();
      properties.load(in);
      return properties.getProperty("version", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
