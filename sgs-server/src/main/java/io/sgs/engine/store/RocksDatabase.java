package io.sgs.engine.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractEventListener;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushJobInfo;
import org.rocksdb.FlushOptions;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;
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

  /**
   * Small, because a boot after a crash replays up to this much, and a small skip list is a quick
   * one.
   */
  private static final long MEMTABLE_BYTES = 16 << 20;

  static final String WORLD = "world";
  static final String RESTORING = "world.restoring";

  private static final int READ_ONLY_TRIES = 20;

  private final Path folder;
  private final @Nullable FolderLock folderLock; // null if it is open for reading only
  private final Deque<AbstractNativeReference> resources;
  private final RocksDB db;
  private final WriteOptions writeOptions;
  private final ReentrantReadWriteLock closing = new ReentrantReadWriteLock();
  private long loggedBytes; // since the last flush that we asked for; batches come one at a time
  private boolean closed; // guarded by closing

  private RocksDatabase(
      RocksStore.Options settings,
      Path folder,
      @Nullable FolderLock folderLock,
      Deque<AbstractNativeReference> resources)
      throws RocksDBException {
    this.folder = folder;
    this.folderLock = folderLock;
    this.resources = resources;
    var tables =
        new BlockBasedTableConfig()
            .setBlockCache(own(new LRUCache(settings.cacheBytes(), -1, false, 0.5)))
            .setFilterPolicy(own(new BloomFilter(10)))
            // Whole, a large table's filter is too big to stay cached, and is read for each get.
            .setIndexType(IndexType.kTwoLevelIndexSearch)
            .setPartitionFilters(true)
            .setCacheIndexAndFilterBlocks(true)
            .setCacheIndexAndFilterBlocksWithHighPriority(true)
            .setPinTopLevelIndexAndFilter(true)
            .setPinL0FilterAndIndexBlocksInCache(true);
    Options options =
        own(new Options())
            .setCreateIfMissing(true)
            // The default mode stops at the first damaged record, and silently drops all after it.
            .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
            .setMaxOpenFiles(settings.maxOpenFiles())
            .setWriteBufferSize(MEMTABLE_BYTES)
            .setMaxWriteBufferNumber(4)
            // Small flushes merged into a large first level would be rewritten many times over.
            .setLevel0FileNumCompactionTrigger(8)
            .setMaxBytesForLevelBase(4 * MEMTABLE_BYTES)
            .setTargetFileSizeBase(2 * MEMTABLE_BYTES)
            .setMemtablePrefixBloomSizeRatio(0.02)
            .setMemtableWholeKeyFiltering(true)
            .setMemtableMaxRangeDeletions(256)
            .setAllowConcurrentMemtableWrite(false)
            // Games rewrite the same objects, and a skip list full of their old versions is slow.
            .setInplaceUpdateSupport(true)
            .setCompressionType(CompressionType.LZ4_COMPRESSION)
            .setTableFormatConfig(tables)
            .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
            .setMaxLogFileSize(8 << 20)
            .setKeepLogFileNum(4)
            .setStatsDumpPeriodSec(0);
    if (folderLock != null) {
      options.setListeners(List.of(own(new NoteFlushes(folder))));
    }
    this.writeOptions = own(new WriteOptions()).setSync(settings.sync());
    // A reader opens every file at once, as a running server may delete any of them.
    this.db =
        own(
            folderLock == null
                ? RocksDB.openReadOnly(options.setMaxOpenFiles(-1), folder.toString())
                : RocksDB.open(options, folder.toString()));
  }

  static RocksDatabase open(RocksStore.Options settings) {
    RocksLibrary.load();
    FolderLock lock = FolderLock.take(settings.root());
    Path folder = settings.root().resolve(WORLD);
    var resources = new ArrayDeque<AbstractNativeReference>();
    try {
      if (!Files.exists(folder) && Files.exists(folder.resolveSibling(RESTORING))) {
        throw new IOException("a restore was cut short, and must be run again");
      }
      checkNotBeheaded(folder);
      Inventory.check(folder);
      var database = new RocksDatabase(settings, folder, lock, resources);
      Inventory.write(folder);
      return database;
    } catch (RocksDBException | IOException failure) {
      resources.forEach(AbstractNativeReference::close);
      lock.close();
      throw failed(folder, failure);
    }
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
        var resources = new ArrayDeque<AbstractNativeReference>();
        try {
          Inventory.check(folder);
          var database = new RocksDatabase(settings, folder, null, resources);
          if (manifestState(folder).equals(before)) {
            return database;
          }
          database.close();
        } catch (RocksDBException | IOException failure) {
          resources.forEach(AbstractNativeReference::close);
          if (manifestState(folder).equals(before)) {
            throw failure;
          }
        }
      }
    } catch (RocksDBException | IOException failure) {
      throw failed(folder, failure);
    }
    throw new StoreFailedException(
        "The world in %s changes too fast to be read. Restore a backup to another folder, and read that."
            .formatted(folder));
  }

  private static String manifestState(Path folder) throws IOException {
    String name = Inventory.manifest(folder);
    return name + " " + new File(folder.toFile(), name).length();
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

  WriteOptions writeOptions() {
    return writeOptions;
  }

  /** Writes what {@link RocksBatch} encoded. */
  void write(byte[] encoded) {
    use(
        db -> {
          try (var batch = new WriteBatch(encoded)) {
            db.write(writeOptions, batch);
          }
          // Updates in place never fill the memtable, and only a flush lets RocksDB drop its log.
          loggedBytes += encoded.length;
          if (loggedBytes >= MEMTABLE_BYTES) {
            loggedBytes = 0;
            try (var inBackground = new FlushOptions()) {
              db.flush(inBackground.setWaitForFlush(false).setAllowWriteStall(true));
            }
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

  private static final class NoteFlushes extends AbstractEventListener {
    private final Path folder;

    NoteFlushes(Path folder) {
      super(EnabledEventCallback.ON_FLUSH_COMPLETED);
      this.folder = folder;
    }

    @Override
    public void onFlushCompleted(RocksDB db, FlushJobInfo flush) {
      Inventory.write(folder);
    }
  }

  /** RocksDB does not say which file it was replaying. */
  private static String explain(Path folder, Exception cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof RocksDBException rocks
        && rocks.getStatus() != null
        && rocks.getStatus().getCode() == Status.Code.Corruption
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

  private static StoreFailedException failed(Path folder, Exception cause) {
    return new StoreFailedException(
        "The store in %s failed: %s. Check the disk's free space and the folder's permissions; if a file is damaged, restore a backup."
            .formatted(folder, explain(folder, cause)),
        cause);
  }
}
