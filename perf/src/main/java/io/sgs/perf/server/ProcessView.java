package io.sgs.perf.server;

import io.sgs.perf.machine.Kernel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What Linux shows of another process; read from outside so that it costs that process nothing. */
final class ProcessView {
  private final long pid;
  private final Path folder;
  private long countedFiles = -1;
  private long countedAtNanos;

  ProcessView(long pid) {
    this.pid = pid;
    folder = Path.of("/proc", Long.toString(pid));
  }

  long residentBytes() {
    return Kernel.ofThisMachine().residentBytes(pid).orElse(-1L);
  }

  /** From Linux 6.2 the folder's size is the count. Before, it is listed, at most once a second. */
  long openFiles() {
    try {
      long size = Files.size(folder.resolve("fd"));
      if (size > 0) {
        return size;
      }
    } catch (IOException e) {
      return -1;
    }
    if (countedFiles < 0 || System.nanoTime() - countedAtNanos > 900_000_000) {
      countedFiles = count(file -> true);
      countedAtNanos = System.nanoTime();
    }
    return countedFiles;
  }

  long openSockets() {
    return count(ProcessView::isSocket);
  }

  private long count(Predicate<Path> wanted) {
    try (Stream<Path> files = Files.list(folder.resolve("fd"))) {
      return files.filter(wanted).count();
    } catch (IOException | UncheckedIOException e) {
      return -1;
    }
  }

  private static boolean isSocket(Path file) {
    try {
      return Files.readSymbolicLink(file).toString().startsWith("socket:");
    } catch (IOException e) {
      return false; // Closed since it was listed.
    }
  }
}
