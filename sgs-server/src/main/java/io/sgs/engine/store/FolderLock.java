package io.sgs.engine.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second server out of a data folder. RocksDB has a lock too, but changes files before it
 * takes it.
 */
final class FolderLock implements AutoCloseable {
  /**
   * Closing any handle on a file drops this process's lock on it, so a held one must not be opened
   * again.
   */
  private static final Set<Path> heldHere = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel file;

  private FolderLock(Path folder, FileChannel file) {
    this.folder = folder;
    this.file = file;
  }

  /** Creates the folder if it is missing. */
  static FolderLock take(Path root) {
    try {
      Path folder = (Files.isDirectory(root) ? root : Files.createDirectories(root)).toRealPath();
      if (heldHere.add(folder)) {
        FileChannel file = null;
        try {
          file = tryLock(folder.resolve("sgs.lock"));
        } finally {
          if (file == null) {
            heldHere.remove(folder);
          }
        }
        if (file != null) {
          return new FolderLock(folder, file);
        }
      }
    } catch (IOException failure) {
      throw new StoreFailedException(
          "The data folder %s cannot be used (%s). Set sgs.app.root to a folder that this user can write."
              .formatted(root, explain(failure)),
          failure);
    }
    throw new StoreFailedException(
        "The data folder %s is locked by another server. Stop that one, or set sgs.app.root to another folder."
            .formatted(root));
  }

  /** These two carry only a path, and leave the cause to the name of their class. */
  private static String explain(IOException failure) {
    if (failure instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is not a folder";
    }
    return failure instanceof AccessDeniedException denied
        ? "no permission for " + denied.getFile()
        : String.valueOf(failure.getMessage());
  }

  private static @Nullable FileChannel tryLock(Path path) throws IOException {
    FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    boolean locked = false;
    try {
      locked = file.tryLock() != null;
      return locked ? file : null;
    } finally {
      if (!locked) {
        file.close();
      }
    }
  }

  /** A second call does nothing. */
  @Override
  public void close() {
    if (!file.isOpen()) {
      return;
    }
    try {
      file.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } finally {
      heldHere.remove(folder);
    }
  }
}
