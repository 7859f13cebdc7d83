package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rewrites of objects out of RocksDB's tables for as long as those objects keep changing.
 *
 * <p>RocksDB takes about a microsecond to insert a key, and little for each further byte. So the
 * rewrites of one batch are stored as one <em>redo record</em>, in the same RocksDB write as the
 * rest of the batch, and the latest bytes of each key wait in a map here, which reads consult
 * first. A boot fills that map again from the records.
 *
 * <p>Redo records come in generations of a few megabytes. When one generation ends, the keys that
 * were last written in the one before are <em>applied</em>, which is to write them under their own
 * keys, a few with each batch. Then the older generation's records are deleted. A key that is
 * written in every generation is never applied until the store closes.
 *
 * <ul>
 *   <li>Only keys that RocksDB already has are deferred, and a deletion never is. So RocksDB alone
 *       says which keys exist, and a scan needs this map only for their values.
 *   <li>Every write to a key in the map goes into a record. A write that is not deferred goes there
 *       as a deletion, which only takes the key out of the map. So a boot never replays a stale
 *       value.
 *   <li>A world has the format {@link #FORMAT} only while it has records, so that a release which
 *       does not know them can still open a world that was closed cleanly.
 * </ul>
 */
final class DeferredWrites {
  /** Writes one RocksDB batch, all or nothing. */
  interface Tables {
    void write(List<Version> writes);

    /** The deletion must not survive a crash unless all earlier writes do. */
    void delete(KeyRange range);
  }

  static final long FORMAT = 2;

  /** The records are in the store's own space, whose other keys have the number 0. */
  static final KeyRange RECORDS =
      new KeyRange(Key.of(Space.META, 1), Key.of(Space.META, Long.MAX_VALUE));

  /** A larger value costs RocksDB more for its bytes than for its key. */
  private static final int MAX_VALUE_BYTES = 1024;

  private static final int ENTRY_BYTES = 130;
  private static final int MIN_APPLIED_PER_BATCH = 256;

  /** Its value is overwritten in place, which spares the collector a pointer to each new array. */
  private static final class DeferredValue {
    final Key key;

    /** The generation of the key's latest record. The outer lock guards it. */
    int generation;

    @GuardedBy("this")
    private byte[] bytes;

    DeferredValue(Key key, byte[] value) {
      this.key = key;
      this.bytes = value.clone();
    }

    /** Only the holder of the outer lock changes the value, and only that may ask. */
    @SuppressWarnings("GuardedBy")
    int heapBytes() {
      return ENTRY_BYTES + bytes.length;
    }

    synchronized byte[] get() {
      return bytes.clone();
    }

    /** Returns by how much it has grown. */
    synchronized int set(byte[] value) {
      int growth = value.length - bytes.length;
      if (growth == 0) {
        System.arraycopy(value, 0, bytes, 0, value.length);
      } else {
        bytes = value.clone();
      }
      return growth;
    }
  }

  private final Tables tables;
  private final long generationBytes;
  private final long maxHeapBytes;
  private final Map<Key, DeferredValue> entries = new ConcurrentHashMap<>();

  @GuardedBy("this")
  private long heapBytes;

  @GuardedBy("this")
  private long nextRecord;

  @GuardedBy("this")
  private boolean mayHaveRecords;

  /** It stays set if a commit throws, after which only the records know what is durable. */
  @GuardedBy("this")
  private boolean committing;

  @GuardedBy("this")
  private int generation;

  @GuardedBy("this")
  private long generationStart; // This is the number of the current generation's first record.

  @GuardedBy("this")
  private long oldRecordsEnd;

  @GuardedBy("this")
  private long recordedBytes;

  /** This goes once through the entries after a generation ends, and is null at other times. */
  @GuardedBy("this")
  private @Nullable Iterator<DeferredValue> applying;

  @GuardedBy("this")
  private final List<DeferredValue> applied = new ArrayList<>();

  /** {@code firstRecord} must be above the number of any record that this world has ever had. */
  DeferredWrites(Tables tables, long firstRecord, long generationBytes, long maxHeapBytes) {
    this.tables = tables;
    this.nextRecord = firstRecord;
    this.generationStart = firstRecord;
    this.generationBytes = generationBytes;
    this.maxHeapBytes = maxHeapBytes;
  }

  /** Reads the stored records. This comes before any other call. */
  synchronized void replay(Store store, long format) {
    mayHaveRecords = format == FORMAT;
    for (List<Version> page : RECORDS.inPages(store::page)) {
      for (Version record : page) {
        recordedBytes += requireNonNull(record.bytes()).length;
        for (Version write : record.parse(bytes -> RocksBatch.decode(Space.OBJECT, bytes))) {
          update(entries.get(write.key()), write, generation - 1);
        }
      }
    }
  }

  /** Returns null if RocksDB has the key's latest value. Any thread may ask. */
  byte @Nullable [] find(Key key) {
    DeferredValue entry = key.space() == Space.OBJECT ? entries.get(key) : null;
    return entry == null ? null : entry.get();
  }

  /** Stores a batch, in which no object is written twice. */
  synchronized void commit(List<Version> batch) {
    committing = true;
    var direct = new ArrayList<Version>();
    var recorded = new ArrayList<Version>(batch.size());
    var known = new ArrayList<@Nullable DeferredValue>(batch.size());
    long roomBytes = maxHeapBytes - heapBytes;
    for (Version write : batch) {
      boolean isObject = write.key().space() == Space.OBJECT;
      DeferredValue entry = isObject ? entries.get(write.key()) : null;
      byte[] bytes = write.bytes();
      int length = bytes == null ? Integer.MAX_VALUE : bytes.length;
      boolean exists = entry != null || (isObject && write.isRewrite());
      boolean defers = exists && length <= MAX_VALUE_BYTES && roomBytes >= 0;
      if (defers) {
        roomBytes -= ENTRY_BYTES + length - (entry == null ? 0 : entry.heapBytes());
      } else {
        direct.add(write);
      }
      if (defers || entry != null) {
        recorded.add(defers ? write : new Version(write.key(), null));
        known.add(entry);
      }
      if (entry != null) {
        entry.generation = generation;
      }
    }
    if (!recorded.isEmpty()) {
      addRecord(RocksBatch.encode(recorded), direct);
    }
    applySome(Math.max(MIN_APPLIED_PER_BATCH, recorded.size()), direct);
    tables.write(direct);
    // Readers see the new values only now that those are durable.
    for (int i = 0; i < recorded.size(); i++) {
      update(known.get(i), recorded.get(i), generation);
    }
    if (applying != null && !applying.hasNext()) {
      dropOldRecords();
    } else if (applying == null && (recordedBytes >= generationBytes || heapBytes > maxHeapBytes)) {
      endGeneration();
    }
    committing = false;
  }

  @GuardedBy("this")
  private void addRecord(byte[] record, List<Version> direct) {
    if (!mayHaveRecords) {
      mayHaveRecords = true;
      direct.add(new Version(RocksStore.FORMAT_KEY, Longs.toByteArray(FORMAT)));
    }
    direct.add(new Version(Key.of(Space.META, nextRecord++), record));
    recordedBytes += record.length;
  }

  @GuardedBy("this")
  private void update(@Nullable DeferredValue known, Version write, int recordedIn) {
    byte[] bytes = write.bytes();
    if (known == null && bytes != null) {
      var entry = new DeferredValue(write.key(), bytes);
      entry.generation = recordedIn;
      entries.put(entry.key, entry);
      heapBytes += ENTRY_BYTES + bytes.length;
    } else if (known != null && bytes != null) {
      heapBytes += known.set(bytes);
    } else if (known != null) {
      remove(known);
    }
  }

  @GuardedBy("this")
  private void remove(DeferredValue entry) {
    entries.remove(entry.key);
    heapBytes -= entry.heapBytes();
  }

  @GuardedBy("this")
  private void endGeneration() {
    generation++;
    recordedBytes = 0;
    oldRecordsEnd = generationStart;
    generationStart = nextRecord;
    applying = entries.values().iterator();
  }

  @GuardedBy("this")
  private void applySome(int count, List<Version> direct) {
    for (int i = 0; i < count && applying != null && applying.hasNext(); i++) {
      DeferredValue entry = applying.next();
      if (isOld(entry)) {
        direct.add(new Version(entry.key, entry.get()));
        applied.add(entry);
      }
    }
  }

  @GuardedBy("this")
  private void dropOldRecords() {
    tables.delete(new KeyRange(RECORDS.from(), Key.of(Space.META, oldRecordsEnd)));
    for (DeferredValue entry : applied) {
      if (isOld(entry)) {
        remove(entry);
      }
    }
    applied.clear();
    applying = null;
  }

  /** Whether neither this generation nor the one that has just ended has written the key. */
  @GuardedBy("this")
  private boolean isOld(DeferredValue entry) {
    return generation - entry.generation > 1;
  }

  /** Applies every key and deletes every record, which leaves the world in the plain format. */
  synchronized void applyAll() {
    if (mayHaveRecords && !committing) {
      for (List<DeferredValue> slice : Iterables.partition(entries.values(), 1 << 14)) {
        tables.write(slice.stream().map(entry -> new Version(entry.key, entry.get())).toList());
      }
      tables.delete(RECORDS.through(Key.of(Space.META, nextRecord - 1)));
      tables.write(
          List.of(new Version(RocksStore.FORMAT_KEY, Longs.toByteArray(RocksStore.PLAIN_FORMAT))));
      entries.clear();
      applied.clear();
      applying = null;
      heapBytes = 0;
      mayHaveRecords = false;
    }
  }
}
