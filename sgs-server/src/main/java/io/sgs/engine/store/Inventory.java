package io.sgs.engine.store;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A note of the files that a world had, kept beside them. RocksDB takes a missing log for one that
 * was never written, and a manifest that is cut short for a crash; it would open an older world and
 * delete the tables that it no longer knows. So the note is checked before RocksDB sees the folder.
 *
 * <p>The note may lag behind the files, and claims only what stays true as they move on. Without a
 * readable one, as in a restored backup, nothing is checked.
 */
final class Inventory {
  interface Disk {
    /** Makes a file's bytes, or a folder's entries, durable. */
    void sync(Path path) throws IOException;
  }

  static final String FILE = "INVENTORY";

  private static final Pattern NOTE =
      Pattern.compile("(MANIFEST-\\d{1,18}) (\\d{1,18})(?: (\\d{1,18}\\.log)){1,100}\n");
  private static final Pattern LOG = Pattern.compile("\\d{1,18}\\.log");
  private static final Pattern MANIFEST = Pattern.compile("MANIFEST-\\d{1,18}");

  private Inventory() {}

  /** Call it after the world has opened, and whenever its files have changed. */
  static void write(Path folder) {
    write(folder, Inventory::sync);
  }

  static synchronized void write(Path folder, Disk disk) {
    try {
      // In this order, the newest log can be dropped only by a later part of the manifest.
      String manifest = manifest(folder);
      long length = Files.size(folder.resolve(manifest));
      List<String> logs = logs(folder);
      // A compaction may have written without syncing yet, and the note could outlast a power cut.
      disk.sync(folder.resolve(manifest));
      disk.sync(folder);
      Path draft = folder.resolve(FILE + ".new");
      Files.writeString(draft, manifest + " " + length + " " + String.join(" ", logs) + "\n");
      disk.sync(draft);
      Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | UncheckedIOException failure) {
      // The last note still holds, and a disk that fails will fail the next commit too.
    }
  }

  static void sync(Path path) throws IOException {
    boolean isFolder = Files.isDirectory(path);
    try (var channel = FileChannel.open(path, isFolder ? READ : WRITE)) {
      channel.force(true);
    } catch (AccessDeniedException windows) {
      // It cannot sync a folder, and journals its entries instead.
      if (!isFolder) {
        throw windows;
      }
    }
  }

  /** Throws if the manifest is missing or cut short, or the newest log is missing. */
  static void check(Path folder) throws IOException {
    Matcher note = noteIn(folder);
    if (!note.matches()) {
      return;
    }
    String log = note.group(3);
    List<String> logs = logs(folder);
    boolean replaced =
        manifestGrowth(folder, note) > 0
            && logs.stream().anyMatch(other -> number(other) > number(log));
    if (!replaced && !logs.contains(log)) {
      throw new IOException("its file " + log + " is missing");
    }
  }

  /**
   * Throws if the manifest is missing or cut short. Returns false if there is no note to tell by.
   */
  static boolean checkManifest(Path folder) throws IOException {
    Matcher note = noteIn(folder);
    return note.matches() && manifestGrowth(folder, note) >= 0;
  }

  /** Whether a log that the note names is gone, as it rightly is after a flush. */
  static boolean hasLostALog(Path folder) throws IOException {
    return Files.isDirectory(folder) && knownLogs(folder).size() > logs(folder).size();
  }

  /** The numbers of the logs that are there, and of those that were when the note was written. */
  static NavigableSet<Long> knownLogs(Path folder) throws IOException {
    var numbers = new TreeSet<Long>();
    Matcher note = noteIn(folder);
    if (note.matches()) {
      LOG.matcher(note.group()).results().forEach(log -> numbers.add(number(log.group())));
    }
    if (Files.isDirectory(folder)) {
      logs(folder).forEach(log -> numbers.add(number(log)));
    }
    return numbers;
  }

  private static Matcher noteIn(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    return NOTE.matcher(Files.exists(file) ? read(file) : "");
  }

  private static long manifestGrowth(Path folder, Matcher note) throws IOException {
    String manifest = manifest(folder);
    if (!Files.exists(folder.resolve(manifest))) {
      throw new IOException("its file " + manifest + " is missing");
    }
    long growth =
        manifest.equals(note.group(1))
            ? Files.size(folder.resolve(manifest)) - Long.parseLong(note.group(2))
            : number(manifest) - number(note.group(1));
    if (growth < 0) {
      throw new IOException(
          "its file " + note.group(1) + " is cut short, or CURRENT is out of date");
    }
    return growth;
  }

  /** The names of the write-ahead logs, oldest first. */
  static List<String> logs(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(LOG.asMatchPredicate())
          .sorted(Comparator.comparingLong(Inventory::number))
          .toList();
    }
  }

  static String manifest(Path folder) throws IOException {
    Path current = folder.resolve("CURRENT");
    if (!Files.exists(current)) {
      throw new IOException("its file CURRENT is missing");
    }
    String name = read(current).strip();
    if (!MANIFEST.matcher(name).matches()) {
      throw new IOException("its file CURRENT is damaged");
    }
    return name;
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
  }

  private static long number(String name) {
    return Long.parseLong(name.replaceAll("\\D", ""));
  }
}
