package io.sgs.engine.classpath;

import com.google.common.hash.Hashing;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder whose class files are held in memory. Its other files are read from the folder, which
 * may hold anything, even the world.
 */
final class FolderSnapshot extends URLStreamHandler implements Snapshot {
  private final URL location;
  private final URLClassLoader otherFiles;
  private final Map<String, byte[]> classes = new HashMap<>();
  private final Map<String, Long> checksums = new HashMap<>();

  FolderSnapshot(Path folder) throws IOException {
    location = folder.toUri().toURL();
    otherFiles = new URLClassLoader(new URL[] {location}, null);
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
            if (name.endsWith(CLASS_SUFFIX)) {
              byte[] code = Files.readAllBytes(file);
              classes.put(name, code);
              checksums.put(name, Hashing.crc32().hashBytes(code).padToLong());
            }
            return FileVisitResult.CONTINUE;
          }

          /** A loop of links, or a folder that is not this user's, holds no class to load. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        });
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
    if (!name.endsWith(CLASS_SUFFIX)) {
      return otherFiles.findResource(name);
    }
    return classes.containsKey(name) ? ResourceUrls.of(location.toString(), name, this) : null;
  }

  @Override
  protected URLConnection openConnection(URL resource) throws IOException {
    String name =
        URI.create(location.toString()).relativize(URI.create(resource.toString())).getPath();
    byte[] code = classes.get(name);
    if (code == null) {
      return URI.create(resource.toString()).toURL().openConnection();
    }
    return new URLConnection(resource) {
      @Override
      public void connect() {}

      @Override
      public InputStream getInputStream() {
        return new ByteArrayInputStream(code);
      }
    };
  }
}
