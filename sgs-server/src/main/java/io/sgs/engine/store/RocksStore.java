package io.sgs.engine.store;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;

/** The default store: embedded RocksDB, with one write and one sync for each batch. */
public final class RocksStore implements Store {
  /** The format of a world that has no redo records, as after every clean stop. */
  static final long PLAIN_FORMAT = 1;

  /** The newest format that this release reads. */
  static final long FORMAT = DeferredWrites.FORMAT;

  /** A boot after a crash reads a few times this much of redo records. */
  private static final long GENERATION_BYTES = 8 << 20;

  private static final long MAX_DEFERRED_BYTES =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

  static final Key FORMAT_KEY = Key.named(Space.META, "format");

  private static final Key CLOCK_KEY = Key.named(Space.META, "clock");

  /**
   * How the store is opened. Without {@code sync}, a killed process loses nothing but a power cut
   * may.
   */
  public record Options(Path root, boolean sync, long cacheBytes, int maxOpenFiles) {}

  private final RocksDatabase database;
  private final DeferredWrites deferred;
  private final EmptyRanges empty = new EmptyRanges();

  /** The gaps between names. A long walk makes many, which must not evict runs of tombstones. */
  private final EmptyRanges steps = new EmptyRanges();

  @GuardedBy("this")
  private final Map<ByteBuffer, Integer> classIds = new HashMap<>();

  private volatile @Nullable KeyRange discarded; // It spans all that this boot has discarded.

  RocksStore(RocksDatabase database) {
    this(database, GENERATION_BYTES);
  }

  private RocksStore(RocksDatabase database, long generationBytes) {
    this.database = database;
    // RocksDB counts every write of the world's life, and so every redo record.
    long firstRecord = database.use(RocksDB::getLatestSequenceNumber) + 1;
    this.deferred =
        new DeferredWrites(new Tables(), firstRecord, generationBytes, MAX_DEFERRED_BYTES);
  }

  /** Opens the world in {@code options.root()}, creating it if there is none. */
  public static RocksStore open(Options options) {
    return open(options, GENERATION_BYTES);
  }

  static RocksStore open(Options options, long generationBytes) {
    var store = new RocksStore(RocksDatabase.open(options), generationBytes);
    try {
      store.deferred.replay(store, store.checkFormat(options.root(), true));
      store.readClassIds();
      return store;
    } catch (RuntimeException failure) {
      store.database.close();
      throw failure;
    }
  }

  /** Opens the world as it is now, changing no file. A server may be running on it. */
  public static RocksStore openReadOnly(Options options) {
    return openReadOnly(options, options.root().resolve(RocksDatabase.WORLD));
  }

  static RocksStore openReadOnly(Options options, Path folder) {
    var store = new RocksStore(RocksDatabase.openReadOnly(options, folder));
    try {
      store.deferred.replay(store, store.checkFormat(options.root(), false));
      return store;
    } catch (RuntimeException failure) {
      store.database.close();
      throw failure;
    }
  }

  public static boolean existsIn(Path root) {
    return Files.isDirectory(root.resolve(RocksDatabase.WORLD));
  }

  /** Whether a server, or a command that writes, has the world open. */
  public static boolean isInUse(Path root) {
    try {
      FolderLock.take(root).close();
      return false;
    } catch (StoreFailedException taken) {
      return taken.getCause() == null;
    }
  }

  RocksDatabase database() {
    return database;
  }

  /** Returns the stored format, or 0 for a new world. */
  private long checkFormat(Path root, boolean writable) {
    long format = readLong(FORMAT_KEY.encode());
    if (format == 0 && writable) {
      put(FORMAT_KEY, Longs.toByteArray(PLAIN_FORMAT));
    } else if (format > FORMAT) {
      throw new StoreFailedException(
          "The world in %s has store format %d, and this release reads formats up to %d. Run the newer release that wrote it."
              .formatted(root, format, FORMAT));
    }
    return format;
  }

  private synchronized void readClassIds() {
    for (Version stored : scan(KeyRange.all(Space.CLASS), Integer.MAX_VALUE)) {
      classIds.put(ByteBuffer.wrap(requireNonNull(stored.bytes())), (int) stored.key().number());
    }
  }

  @Override
  public Version read(Key key) {
    byte[] latest = deferred.find(key);
    return database.use(db -> new Version(key, latest != null ? latest : db.get(key.encode())));
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    return limit == 1 && range.from().space().isScanned()
        ? first(range)
        : scan(range, limit, Long.MAX_VALUE, true);
  }

  /**
   * One step of a walk from name to name. An iterator must look into every level of the store, and
   * a get mostly into one, so a step that has been taken before is answered by a get.
   */
  private List<Version> first(KeyRange range) {
    var found = new ArrayList<Version>(1);
    Key next = range.from();
    while (found.isEmpty()) {
      Key known = steps.skip(next);
      if (!range.contains(known)) {
        break;
      }
      Version likely = known.equals(next) ? null : read(known);
      if (likely != null && likely.isPresent()) {
        return List.of(likely);
      }
      next =
          steps.search(
              new KeyRange(known, range.to()),
              unknown -> {
                found.addAll(scan(unknown, 1, Long.MAX_VALUE, true));
                return found.isEmpty() ? unknown.to() : found.get(0).key();
              });
    }
    return found;
  }

  @Override
  public List<Version> page(KeyRange range) {
    return scan(range, 512, 1 << 20, true);
  }

  @Override
  public List<Version> skim(KeyRange range, int limit) {
    return scan(range, limit, 1 << 20, false);
  }

  @Override
  public long nativeBytes() {
    return database.use(
        db ->
            db.getLongProperty("rocksdb.block-cache-usage")
                + db.getLongProperty("rocksdb.size-all-mem-tables")
                + db.getLongProperty("rocksdb.estimate-table-readers-mem"));
  }

  @Override
  public void verify() {
    database.use(
        db -> {
          db.verifyChecksum();
          return db;
        });
  }

  private List<Version> scan(KeyRange range, int limit, long limitBytes, boolean fillCache) {
    return new RocksScan(database, deferred, empty, range, limit, limitBytes, fillCache).run();
  }

  @Override
  public void commit(List<Version> batch, long applicationMillis) {
    var writes = new ArrayList<Version>(batch.size() + 1);
    var indexed = new ArrayList<Version>();
    for (Version write : batch) {
      (write.key().space().isRead() ? writes : indexed).add(write);
    }
    writes.add(new Version(CLOCK_KEY, Longs.toByteArray(applicationMillis)));
    // Timers and deliveries come in runs of neighbouring keys, which RocksDB inserts faster in
    // order. Sorting the other writes costs more than it saves RocksDB.
    // The sort is stable, so the writes of one key keep their order.
    indexed.sort(Comparator.comparing(Version::key));
    writes.addAll(indexed);
    deferred.commit(writes);
  }

  @Override
  public synchronized void discard(KeyRange range) {
    KeyRange earlier = discarded;
    discarded =
        earlier == null
            ? range
            : new KeyRange(min(earlier.from(), range.from()), max(earlier.to(), range.to()));
    deleteRange(range);
  }

  /** It is not synced, but it is in the log before every later write. */
  private void deleteRange(KeyRange range) {
    database.use(
        db -> {
          db.deleteRange(range.from().encode(), range.to().encode());
          return range;
        });
  }

  @Override
  public long applicationMillis() {
    return readLong(CLOCK_KEY.encode());
  }

  @Override
  public synchronized long reserve(Counter counter, int count) {
    Key key =
        Key.named(
            Space.META,
            switch (counter) {
              case OBJECT_IDS -> "ids";
              case INCARNATIONS -> "incarnations";
            });
    long taken = readLong(key.encode());
    put(key, Longs.toByteArray(taken + count));
    return taken + 1;
  }

  @Override
  public synchronized int classId(byte[] description) {
    Integer id = classIds.get(ByteBuffer.wrap(description));
    if (id == null) {
      id = classIds.size() + 1;
      put(Key.of(Space.CLASS, id), description);
      classIds.put(ByteBuffer.wrap(description), id);
    }
    return id;
  }

  @Override
  public byte @Nullable [] classDescription(int id) {
    return read(Key.of(Space.CLASS, id)).bytes();
  }

  /** How often RocksDB has synced its log since it was opened, by its own statistics. */
  public long syncCount() {
    return database.use(
        db ->
            Long.parseLong(
                requireNonNull(db.getMapProperty("rocksdb.dbstats").get("db.wal_syncs"))));
  }

  @Override
  public void close() {
    try {
      if (database.isWritable()) {
        deferred.applyAll();
      }
    } catch (StoreFailedException | StoreUnavailableException failed) {
      // The redo records still hold everything, and the next boot reads them.
    } finally {
      database.close();
    }
  }

  private long readLong(byte[] key) {
    return database.use(
        db -> {
          byte[] bytes = db.get(key);
          return bytes == null ? 0 : Longs.fromByteArray(bytes);
        });
  }

  private void put(Key key, byte[] bytes) {
    write(List.of(new Version(key, bytes)));
  }

  private void write(List<Version> writes) {
    KeyRange gone = discarded;
    for (int i = 0; gone != null && i < writes.size(); i++) {
      checkState(!gone.contains(writes.get(i).key()), "%s was discarded.", writes.get(i).key());
    }
    database.write(RocksBatch.encode(writes));
    empty.written(writes);
    steps.written(writes);
  }

  private final class Tables implements DeferredWrites.Tables {
    @Override
    public void write(List<Version> writes) {
      RocksStore.this.write(writes);
    }

    @Override
    public void delete(KeyRange range) {
      deleteRange(range);
    }
  }
}
