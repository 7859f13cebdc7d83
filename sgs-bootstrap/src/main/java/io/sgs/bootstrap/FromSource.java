package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.zip.CRC32;

/**
 * Runs {@code Main} in a checkout, and first compiles this package if it has changed.
 *
 * <p>Java 17 can run one source file alone, which is how the scripts first run this class. So it
 * refers to no other class of the package, and has no nested class. It then leaves a compiled copy
 * of itself in {@code target/bootstrap}, which starts faster.
 */
public final class FromSource {
  static final String NO_COMPILER =
      "This Java has no compiler. Install a full JDK, 17 or later, or point JAVA_HOME at one.";
  static final String CANNOT_WRITE =
      "SGS must be built, but this user cannot write to %s. Run 'bin/sgs classpath' as its owner.";
  private static final String OWN_CLASS = "io/sgs/bootstrap/FromSource.class";

  private FromSource() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Path home = Path.of(System.getProperty("sgs.home")).normalize();
    Path sources = home.resolve("sgs-bootstrap/src/main/java/io/sgs/bootstrap");
    // Each version has its own folder, so a command that is running never loses its classes.
    Path classes = home.resolve("target/bootstrap").resolve(checksum("", sources));
    if (!Files.exists(classes)) {
      try {
        compile(sources, classes);
      } catch (IOException e) {
        // Another command may have compiled the same sources at the same time.
        if (!Files.exists(classes)) {
          fail(CANNOT_WRITE.formatted(home));
        }
      }
    }
    new URLClassLoader(new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader())
        .loadClass("io.sgs.bootstrap.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
  }

  private static void compile(Path sources, Path classes) throws IOException {
    if (ToolProvider.findFirst("javac").isEmpty()) {
      fail(NO_COMPILER);
    }
    Path scratch =
        Files.createDirectories(classes.resolveSibling("new-" + ProcessHandle.current().pid()));
    var arguments = new ArrayList<>(List.of("--release", "17", "-encoding", "UTF-8", "-proc:none"));
    arguments.addAll(List.of("-d", scratch.toString()));
    for (Path source : filesIn(sources)) {
      String name = source.toString();
      if (name.endsWith(".java") && !name.endsWith("package-info.java")) {
        arguments.add(name);
      }
    }
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(System.err, System.err, arguments.toArray(String[]::new));
    try {
      if (status == 0) {
        Path copy = classes.resolveSibling(OWN_CLASS);
        Files.createDirectories(copy.getParent());
        Files.move(
            Files.copy(scratch.resolve(OWN_CLASS), scratch.resolve("copy")), copy, ATOMIC_MOVE);
        Files.move(scratch, classes, ATOMIC_MOVE);
      }
    } finally {
      deleteTree(scratch);
    }
    if (status != 0) {
      fail("The sources in " + sources + " do not compile.");
    }
  }

  /** Returns a checksum of the seed, and of the names and contents of all files in the trees. */
  static String checksum(String seed, Path... trees) throws IOException {
    var sum = new CRC32();
    sum.update(seed.getBytes(UTF_8));
    for (Path tree : trees) {
      for (Path file : filesIn(tree)) {
        if (Files.isRegularFile(file)) {
          sum.update(tree.relativize(file).toString().getBytes(UTF_8));
          sum.update(Files.readAllBytes(file));
        }
      }
    }
    return Long.toHexString(sum.getValue());
  }

  static void deleteTree(Path tree) throws IOException {
    for (Path file : filesIn(tree)) {
      Files.delete(file);
    }
  }

  /** Lists a tree in a fixed order, with each folder after its contents. */
  private static List<Path> filesIn(Path tree) throws IOException {
    if (!Files.exists(tree)) {
      return List.of();
    }
    try (var files = Files.walk(tree)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    }
  }

  private static void fail(String message) {
    System.err.println("sgs: " + message);
    System.exit(1);
  }
}
