package io.sgs.perf.machine;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads Linux's settings and counters. On other systems everything is absent. */
public final class Kernel {
  private final Path proc;

  public Kernel(Path proc) {
    this.proc = proc;
  }

  public static Kernel ofThisMachine() {
    return new Kernel(Path.of("/proc"));
  }

  /** The numbers in a setting such as {@code net.core.somaxconn}; none if it is absent. */
  List<Long> setting(String name) {
    return lines("sys/" + name.replace('.', '/')).stream()
        .flatMap(line -> Arrays.stream(line.strip().split("\\s+")))
        .map(Longs::tryParse)
        .filter(Objects::nonNull)
        .toList();
  }

  /** What follows the colon on the first line that starts with {@code key}. */
  Optional<String> field(String file, String key) {
    return lines(file).stream()
        .filter(line -> line.startsWith(key))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }

  Optional<Long> slabBytes() {
    return bytes("meminfo", "Slab:");
  }

  public Optional<Long> residentBytes(long pid) {
    return bytes(pid + "/status", "VmRSS:");
  }

  /** The CPU time of a process's living threads whose names start with {@code prefix}. */
  public long threadCpuNanos(long pid, String prefix) {
    String[] threads = proc.resolve(pid + "/task").toFile().list();
    return Arrays.stream(threads == null ? new String[0] : threads)
        .map(thread -> pid + "/task/" + thread)
        .filter(task -> lines(task + "/comm").stream().anyMatch(name -> name.startsWith(prefix)))
        .flatMap(task -> lines(task + "/schedstat").stream())
        .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(' '))))
        .sum();
  }

  private Optional<Long> bytes(String file, String key) {
    return field(file, key)
        .map(kibibytes -> Long.parseLong(kibibytes.replaceAll("\\D", "")) * 1024);
  }

  private List<String> lines(String file) {
    try {
      return Files.readAllLines(proc.resolve(file), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return List.of();
    }
  }
}
