package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The files in which worlds are kept: {@code worlds/STORE/RELEASE.zip}. */
final class Zips {
  /** The release whose worlds this run is to keep, or null. */
  static final String NEW_RELEASE = System.getProperty("keepWorld");

  private static final Path KEPT = Path.of("worlds");

  private Zips() {}

  static List<Path> kept(String store) throws IOException {
    try (Stream<Path> zips = Files.list(KEPT.resolve(store))) {
      return zips.sorted().toList();
    }
  }

  static void keep(Path zip, String store) throws IOException {
    Path kept = Files.createDirectories(KEPT.resolve(store)).resolve(NEW_RELEASE + ".zip");
    assertThat(kept).as("a kept world, which is never replaced").doesNotExist();
    Files.copy(zip, kept);
  }

  static void pack(Path folder, String part, ZipOutputStream out) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(part))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        // RocksDB's own diary names the machine, and opening a lock's file would release the lock.
        if (!file.getFileName().toString().matches("LOG.*|(?i:.*lock)")) {
          out.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
          Files.copy(file, out);
        }
      }
    }
  }

  static void unpack(Path zip, Path folder) throws IOException {
    try (var in = new ZipInputStream(Files.newInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }
  }
}
