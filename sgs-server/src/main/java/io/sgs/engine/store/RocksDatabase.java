package io.sgs.engine.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * An open RocksDB with its native resources. Using one after its close crashes the JVM, so every
 * use is guarded.
 */
final class RocksDatabase implements AutoCloseable {
  interface Use<T> {
    T apply(RocksDB db) throws RocksDBException;
  }

  static final String WORLD = "world";
  static final String RESTORING = "world.restoring";

  /** A boot after a crash replays about this much. */
  private static final long MAX_LOG_BYTES = 16 << 20;

  private static final int READ_ONLY_TRIES = 20;

  private final Path folder;
  private final @Nullable FolderLock folderLock; // It is null in a read-only database.
  private final Deque<AbstractNativeReference> resources = new ArrayDeque<>();
  private final RocksDB db;
  private final WriteOptions writeOptions;
  private final ReentrantReadWriteLock closing = new ReentrantReadWriteLock();
  private final LogReplay replay;
  private final AtomicLong loggedBytes = new AtomicLong(); // This counts from our last flush.
  private volatile long notedFiles; // This is RocksDB's number for its set of files.
  private boolean closed; // The lock called closing guards it.

  /** Opens the files as they are, for writing if the caller has the lock. */
  private RocksDatabase(
      RocksStore.Options settings,
      Path folder,
      @Nullable FolderLock folderLock,
      LogReplay.Mode mode)
      throws IOException {
    this.folder = folder;
    this.folderLock = folderLock;
    this.replay = own(new LogReplay(folder, mode));
    this.writeOptions = own(new WriteOptions()).setSync(settings.sync());
    Options options =
        RocksTuning.options(settings, resources)
            .setCreateIfMissing(true)
            .setWalRecoveryMode(mode.recoveryMode)
            .setWalFilter(replay);
    try {
      // A reader opens every file at once, as a running server may delete any of them.
      this.db =
          own(
              folderLock == null
                  ? RocksDB.openReadOnly(options.setMaxOpenFiles(-1), folder.toString())
                  : RocksDB.open(options, folder.toString()));
    } catch (RocksDBException failure) {
      String gap = replay.gap();
      resources.forEach(AbstractNativeReference::close);
      throw new IOException(gap != null ? gap : explain(folder, failure), failure);
    }
    if (mode == LogReplay.Mode.STRICT && replay.missesALog()) {
      resources.forEach(AbstractNativeReference::close);
      throw new IOException(replay.gap() + ", or its manifest is cut short");
    }
  }

  static RocksDatabase open(RocksStore.Options settings) {
    RocksLibrary.load();
    FolderLock lock = FolderLock.take(settings.root());
    Path folder = settings.root().resolve(WORLD);
    try {
      if (!Files.exists(folder) && Files.exists(folder.resolveSibling(RESTORING))) {
        throw new IOException("a restore was cut short, and must be run again");
      }
      checkNotBeheaded(folder);
      Inventory.check(folder);
      if (Inventory.hasLostALog(folder)) {
        // Only the manifest says whether a flush took the log. If that is cut short, opening for
        // writing would delete the flush's table before we could refuse.
        new RocksDatabase(settings, folder, null, LogReplay.Mode.STRICT).close();
      }
      var database = new RocksDatabase(settings, folder, lock, LogReplay.Mode.STRICT);
      Inventory.write(folder);
      return database;
    } catch (IOException failure) {
      lock.close();
      throw cannotOpen(folder, failure);
    }
  }

  /** Opens a world whose logs are damaged, for reading only. Nothing else may be using it. */
  static RocksDatabase openDamaged(RocksStore.Options settings, Path folder, LogReplay.Mode mode)
      throws IOException {
    return new RocksDatabase(settings, folder, null, mode);
  }

  /** Drops the first damaged batch and all after it, for good. Closes {@code lock} if it can. */
  static void dropDamagedBatches(RocksStore.Options settings, Path folder, FolderLock lock)
      throws IOException {
    new RocksDatabase(settings, folder, lock, LogReplay.Mode.UP_TO_DAMAGE).close();
  }

  /** What was read from the logs when it was opened. */
  LogReplay replay() {
    return replay;
  }

  /**
   * A running server may turn a log into a table after the list of tables has been read, and before
   * the logs have. That would leave a hole, so the result counts only if the list has stood still.
   */
  static RocksDatabase openReadOnly(RocksStore.Options settings, Path folder) {
    RocksLibrary.load();
    try {
      for (int tries = 0; tries < READ_ONLY_TRIES; tries++) {
        String before = manifestState(folder);
        try {
          Inventory.check(folder);
          var database = new RocksDatabase(settings, folder, null, LogReplay.Mode.STRICT);
          if (manifestState(folder).equals(before)) {
            return database;
          }
          database.close();
        } catch (IOException failure) {
          if (manifestState(folder).equals(before)) {
            throw failure;
          }
        }
      }
    } catch (IOException failure) {
      throw cannotOpen(folder, failure);
    }
    throw new StoreFailedException(
        "The world in %s changes too fast to be read. Restore a backup to another folder, and read that."
            .formatted(folder));
  }

  private static String manifestState(Path folder) throws IOException {
    String name = Inventory.manifest(folder);
    return name + " " + new File(folder.toFile(), name).length();
  }

  boolean isWritable() {
    return folderLock != null;
  }

  Path folder() {
    return folder;
  }

  /**
   * Without its CURRENT file RocksDB would start an empty world and delete the old one's tables.
   */
  private static void checkNotBeheaded(Path folder) throws IOException {
    if (Files.isDirectory(folder) && !Files.exists(folder.resolve("CURRENT"))) {
      try (Stream<Path> files = Files.list(folder)) {
        if (files
            .map(Path::toString)
            .anyMatch(name -> name.endsWith(".sst") || name.endsWith(".log"))) {
          throw new IOException("its file CURRENT is missing");
        }
      }
    }
  }

  /** Writes what {@link RocksBatch} encoded. */
  void write(byte[] encoded) {
    use(
        db -> {
          try (var batch = new WriteBatch(encoded)) {
            db.write(writeOptions, batch);
          }
          // Updates in place never fill the memtable, and only a flush lets RocksDB drop its log.
          if (loggedBytes.addAndGet(encoded.length) >= MAX_LOG_BYTES) {
            loggedBytes.set(0);
            try (var inBackground = new FlushOptions()) {
              db.flush(inBackground.setWaitForFlush(false).setAllowWriteStall(true));
            }
          }
          long files = db.getLongProperty("rocksdb.current-super-version-number");
          if (files != notedFiles) {
            notedFiles = files;
            Inventory.write(folder);
          }
          return encoded;
        });
  }

  <T> T use(Use<T> use) {
    closing.readLock().lock();
    try {
      if (closed) {
        throw new StoreUnavailableException("The server has stopped.");
      }
      return use.apply(db);
    } catch (RocksDBException failure) {
      throw failed(folder, failure);
    } finally {
      closing.readLock().unlock();
    }
  }

  @Override
  public void close() {
    closing.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        if (folderLock != null) {
          emptyTheLog();
        }
        resources.forEach(AbstractNativeReference::close);
        if (folderLock != null) {
          Inventory.write(folder);
          folderLock.close();
        }
      }
    } finally {
      closing.writeLock().unlock();
    }
  }

  /** Damage at the end of a log passes for a crash, and damage to a table never does. */
  private void emptyTheLog() {
    try (var options = new FlushOptions()) {
      db.flush(options.setAllowWriteStall(true));
    } catch (RocksDBException failure) {
      // The log still holds everything, and the next boot reads it.
    }
  }

  /** RocksDB does not say which file it was replaying. */
  private static String explain(Path folder, RocksDBException cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause.getStatus() != null
        && cause.getStatus().getCode() == Status.Code.Corruption
        && !message.matches("(?s).*(\\.sst|\\.log|MANIFEST|CURRENT).*")) {
      try {
        return message + ", in " + String.join(" or ", Inventory.logs(folder));
      } catch (IOException unlisted) {
        cause.addSuppressed(unlisted);
      }
    }
    return message;
  }

  private <T extends AbstractNativeReference> T own(T resource) {
    resources.addFirst(resource);
    return resource;
  }

  private static StoreFailedException cannotOpen(Path folder, IOException cause) {
    return new StoreFailedException(
        "The store in %s failed: %s. If the world is damaged, as after a power cut, run 'sgs store recover FILE', where FILE is the game's properties file, or restore a backup. Otherwise check the disk's free space and the folder's permissions."
            .formatted(folder, cause.getMessage()),
        cause);
  }

  private static StoreFailedException failed(Path folder, RocksDBException cause) {
    return new StoreFailedException(
        "The store in %s failed: %s. Check the disk's free space and the folder's permissions; if a file is damaged, restore a backup."
            .formatted(folder, explain(folder, cause)),
        cause);
  }
}
