package io.sgs.engine.classpath;

import com.google.common.collect.MapMaker;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A jar that is read from a private copy. The copy is deleted as soon as it is open, so a killed
 * server leaves nothing behind, and it is closed once no build refers to it.
 */
final class JarSnapshot extends URLStreamHandler implements Snapshot {
  private static final Logger log = LoggerFactory.getLogger(JarSnapshot.class);

  private record Contents(Path original, HashCode hash) {}

  /** Builds share the copy of an unchanged library, so a reload does not open it once more. */
  private static final ConcurrentMap<Contents, JarSnapshot> OPEN =
      new MapMaker().weakValues().makeMap();

  private final Path original;
  private final URL location;
  private final JarFile jar;
  private final Map<String, Long> checksums = new HashMap<>();

  private JarSnapshot(Path original, Path file, int mode) throws IOException {
    this.original = original;
    this.location = original.toUri().toURL();
    this.jar = new JarFile(file.toFile(), true, mode, Runtime.version());
    jar.versionedStream()
        .filter(entry -> entry.getName().endsWith(CLASS_SUFFIX))
        .forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
  }

  static JarSnapshot of(Path original) throws IOException {
    Path copy;
    try {
      copy = copyOf(original);
    } catch (IOException noRoom) {
      log.warn(
          "Cannot make a copy of {} ({}), so do not overwrite it while the server runs. Point java.io.tmpdir at a writable folder with room for it.",
          original,
          noRoom.toString());
      return new JarSnapshot(original, original, ZipFile.OPEN_READ);
    }
    try {

      var contents =
          new Contents(original, MoreFiles.asByteSource(copy).hash(Hashing.murmur3_128()));
      JarSnapshot snapshot = OPEN.get(contents);
      if (snapshot == null) {
        snapshot = new JarSnapshot(original, copy, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
        OPEN.put(contents, snapshot);
      }
      return snapshot;
    } finally {
      var unused = copy.toFile().delete();
    }
  }

  private static Path copyOf(Path original) throws IOException {
    Path copy = Files.createTempFile("sgs-", ".jar");
    try (var out = Files.newOutputStream(copy)) {
      Files.copy(original, out);
      return copy;
    } catch (IOException failure) {
      Files.delete(copy);
      throw failure;
    }
  }

  @Override
  public URL location() {
    return location;
  }

  @Override
  public Map<String, Long> classFiles() {
    return checksums;
  }

  @Override
  public @Nullable URL find(String name) {
    return jar.getEntry(name) == null
        ? null
        : ResourceUrls.of("jar:" + location + "!/", name, this);
  }

  @Override
  public @Nullable Manifest manifest() throws IOException {
    return jar.getManifest();
  }

  @Override
  public CodeSigner @Nullable [] signers(String name) {
    return jar.getJarEntry(name).getCodeSigners();
  }

  @Override
  protected URLConnection openConnection(URL resource) throws IOException {
    return new JarURLConnection(resource) {
      @Override
      public void connect() {}

      @Override
      public InputStream getInputStream() throws IOException {
        return jar.getInputStream(getJarEntry());
      }

      @Override
      public JarEntry getJarEntry() throws IOException {
        JarEntry entry = jar.getJarEntry(Objects.toString(getEntryName(), ""));
        if (entry == null) {
          throw new FileNotFoundException(resource.toString());
        }
        return entry;
      }

      @Override
      public long getContentLengthLong() {
        JarEntry entry = jar.getJarEntry(Objects.toString(getEntryName(), ""));
        return entry == null ? -1 : entry.getSize();
      }

      /** Libraries that scan a jar close it afterwards, so they do not get the shared copy. */
      @Override
      public JarFile getJarFile() throws IOException {
        return new JarFile(original.toFile());
      }
    };
  }
}
