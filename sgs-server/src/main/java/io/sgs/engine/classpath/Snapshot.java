package io.sgs.engine.classpath;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** One jar or class folder, as it was when a build was loaded. Thread-safe. */
interface Snapshot {
  String CLASS_SUFFIX = ".class";

  /** Where the original is. */
  URL location();

  /** The CRC-32 of each class file, by the file's name. */
  Map<String, Long> classFiles();

  /** Returns null if there is no such resource. */
  @Nullable URL find(String name);

  default @Nullable Manifest manifest() throws IOException {
    return null;
  }

  /** Who signed a file. The file must have been read to its end. */
  default CodeSigner @Nullable [] signers(String name) {
    return null;
  }

  default byte[] read(String name) throws IOException {
    try (InputStream in = requireNonNull(find(name)).openStream()) {
      return in.readAllBytes();
    }
  }

  default DataInputStream open(String className) throws IOException {
    return new DataInputStream(
        new ByteArrayInputStream(read(GameClassLoader.classFile(className))));
  }

  /** Takes snapshots of these entries, and of those that their manifests add, in search order. */
  static List<Snapshot> of(List<Path> entries) throws IOException {
    var all = new LinkedHashMap<Path, Snapshot>();
    for (Path entry : entries) {
      add(entry, all);
    }
    return List.copyOf(all.values());
  }

  private static void add(Path entry, Map<Path, Snapshot> all) throws IOException {
    if (all.containsKey(entry)) {
      return;
    }
    Snapshot snapshot =
        Files.isDirectory(entry) ? new FolderSnapshot(entry) : JarSnapshot.of(entry);
    all.put(entry, snapshot);
    Manifest manifest = snapshot.manifest();
    String more =
        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    for (String link : Splitter.on(' ').omitEmptyStrings().split(more == null ? "" : more)) {
      try {
        add(Path.of(entry.toUri().resolve(link)), all);
      } catch (IOException | IllegalArgumentException | FileSystemNotFoundException unusable) {
        // The JAR specification has a class loader ignore such an entry of Class-Path.
      }
    }
  }
}
