package io.sgs.engine.store;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/**
 * Loads RocksDB's native library from one copy in a folder that only this user can write. Left to
 * itself RocksDB unpacks a new copy at each start, and a killed process leaves it behind.
 */
final class RocksLibrary {
  @GuardedBy("RocksLibrary.class")
  private static boolean loaded;

  private RocksLibrary() {}

  static synchronized void load() {
    if (loaded) {
      return;
    }
    var problems = new ArrayList<String>();
    for (Path folder : candidates()) {
      try {
        loadFrom(folder);
        loaded = true;
        return;
      } catch (IOException | UnsatisfiedLinkError failure) {
        problems.add(folder + ": " + failure.getMessage());
      }
    }
    throw new StoreFailedException(
        "RocksDB's native library cannot be loaded (%s). Set XDG_CACHE_HOME to a folder that this user can write and run programs from."
            .formatted(String.join("; ", problems)));
  }

  private static List<Path> candidates() {
    String cacheHome = System.getenv("XDG_CACHE_HOME");
    Path cache =
        cacheHome == null || cacheHome.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(cacheHome);
    Path temporary =
        Path.of(
            System.getProperty("java.io.tmpdir"),
            "sgs-" + System.getProperty("user.name").replaceAll("\\W", "_"));
    // A user with no account has "?" for a home.
    return cache.isAbsolute() ? List.of(cache.resolve("sgs"), temporary) : List.of(temporary);
  }

  private static void loadFrom(Path folder) throws IOException {
    URL resource = RocksDB.class.getResource("/" + Environment.getJniLibraryFileName("rocksdb"));
    if (resource == null || !(resource.openConnection() instanceof JarURLConnection jar)) {
      RocksDB.loadLibrary();
      return;
    }
    makePrivate(folder);
    JarEntry entry = jar.getJarEntry();
    Path build =
        Files.createDirectories(folder.resolve("rocksdb-" + Long.toHexString(entry.getCrc())));
    // This is the name that loadLibrary looks for in a given folder.
    Path library = build.resolve(Environment.getJniLibraryFileName("rocksdbjni"));
    if (!Files.exists(library) || Files.size(library) != entry.getSize()) {
      Path partial = Files.createTempFile(build, "unpacking", null);
      try (InputStream bytes = jar.getInputStream()) {
        Files.copy(bytes, partial, StandardCopyOption.REPLACE_EXISTING);
        Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    }
    RocksDB.loadLibrary(List.of(build.toAbsolutePath().toString()));
  }

  private static void makePrivate(Path folder) throws IOException {
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(folder);
      return;
    }
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
    Path probe = Files.createTempFile(folder, "owner", null);
    UserPrincipal self = Files.getOwner(probe);
    Files.delete(probe);
    if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(self)) {
      throw new IOException("it belongs to another user");
    }
    Files.setPosixFilePermissions(folder, ownerOnly);
  }
}
