package io.sgs.bootstrap;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A source tree, whose modules are built when they have changed.
 *
 * <p>Each module is built in its own {@code target/sgs}, which plain Maven runs leave alone. Its
 * stamp there is a checksum of its sources and those of every module before it. Contents are
 * compared, not times, so deleted files, restored files and wrong clocks all count.
 */
record Checkout(Path home) implements Installation {
  /** The file that lists the launcher and all that it depends on, in dependency order. */
  static final String SERVER_MODULES =
      "sgs-launcher/src/main/resources/io/sgs/launcher/project/server-modules.txt";

  @Override
  public List<Path> serverClassPath(String... modules) throws IOException, InterruptedException {
    build(modules);
    return classPath("sgs-launcher");
  }

  @Override
  public List<Path> toolClassPath(String... modules) throws IOException, InterruptedException {
    build(modules);
    return classPath(modules[modules.length - 1]);
  }

  private void build(String... others) throws IOException, InterruptedException {
    var modules = new ArrayList<>(Files.readAllLines(home.resolve(SERVER_MODULES)));
    modules.addAll(List.of(others));
    if (staleStamps(modules).isEmpty()) {
      return;
    }
    exitWithScript();
    var maven = new Maven(home);
    maven.checkTools();
    try (FileChannel lock = openLock()) {
      lock.lock();
      // Whoever held the lock may have done the work.
      Map<String, String> stamps = staleStamps(modules);
      if (stamps.isEmpty()) {
        return;
      }
      stamps.keySet().forEach(this::deleteOutput);
      maven.build(stamps.keySet());
      for (var stamp : stamps.entrySet()) {
        Files.writeString(output(stamp.getKey()).resolve("stamp"), stamp.getValue());
      }
    }
  }

  /** A signal meant for the command may reach only the script that started this JVM. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void exitWithScript() {
    ProcessHandle.current()
        .parent()
        .ifPresent(script -> script.onExit().thenRun(() -> System.exit(1)));
  }

  /** Returns the modules to build, each with the stamp that it gets once it is built. */
  private Map<String, String> staleStamps(List<String> modules) throws IOException {
    var stale = new LinkedHashMap<String, String>();
    String stamp = FromSource.checksum(home.toString(), home.resolve("pom.xml"));
    for (String module : modules) {
      Path folder = home.resolve(module);
      stamp = FromSource.checksum(stamp, folder.resolve("pom.xml"), folder.resolve("src/main"));
      if (!stale.isEmpty() || !isBuilt(module, stamp)) {
        stale.put(module, stamp);
      }
    }
    return stale;
  }

  private boolean isBuilt(String module, String stamp) {
    try {
      return Files.readString(output(module).resolve("stamp")).equals(stamp)
          && classPath(module).stream().allMatch(Files::exists);
    } catch (IOException neverBuilt) {
      return false;
    }
  }

  private List<Path> classPath(String module) throws IOException {
    String name = module.equals("perf") ? "sgs-perf" : module.substring(module.indexOf('/') + 1);
    var jars = new ArrayList<>(List.of(output(module).resolve(name + ".jar")));
    for (String jar :
        Files.readString(output(module).resolve("dependencies")).split(File.pathSeparator, -1)) {
      jars.add(Path.of(jar));
    }
    return jars;
  }

  private FileChannel openLock() {
    try {
      Path folder = Files.createDirectories(home.resolve("target"));
      return FileChannel.open(folder.resolve("sgs.lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw new LaunchException(FromSource.CANNOT_WRITE.formatted(home));
    }
  }

  /** Jars are deleted, not overwritten, so that a running server keeps those that it has open. */
  private void deleteOutput(String module) {
    try {
      Files.deleteIfExists(output(module).resolve("stamp"));
      FromSource.deleteTree(output(module));
    } catch (IOException e) {
      throw new LaunchException(
          "SGS must be built again, but %s cannot be deleted. On Windows, first stop whatever runs from this checkout."
              .formatted(e.getMessage()));
    }
  }

  private Path output(String module) {
    return home.resolve(module).resolve("target/sgs");
  }
}
