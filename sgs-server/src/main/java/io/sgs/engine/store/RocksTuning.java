package io.sgs.engine.store;

import io.sgs.engine.config.MemoryLimit;
import java.util.Deque;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;

/**
 * RocksDB's options for speed and memory. It gets no event listener, because that makes its own
 * threads call into the JVM, which hangs a JVM that is exiting.
 *
 * <p>The memtable is updated in place. Games rewrite the same objects constantly, and each write
 * would otherwise have to be inserted among all the old versions of its key.
 *
 * <p>With updates in place RocksDB promises only plain gets, and we also iterate and delete ranges.
 * Its {@code db/memtable.cc} shows why our use is safe, so read that at each upgrade of RocksDB.
 * {@code MemTable::Update} acts only if the key's newest entry in the active memtable is a value at
 * least as long as the new one. It overwrites that value and its length under a lock for the key,
 * and leaves the key, the entry's type, its old sequence number and the skip list alone. So:
 *
 * <ul>
 *   <li>A get is safe, since {@code SaveValue} takes the same lock.
 *   <li>An iterator finds the right keys, but takes no lock and could copy half a value. So {@link
 *       RocksScan} gets each value that {@link Space#isRewritten may be overwritten}. It never goes
 *       backwards, and needs no snapshot, because transactions validate what they scan.
 *   <li>A range deletion would hide a later write in place, whose sequence number is older than its
 *       own. So {@link RocksStore} refuses to write a key that it has discarded.
 *   <li>Flushes and backups read only memtables that are no longer active, and the log holds every
 *       write in full.
 * </ul>
 */
final class RocksTuning {
  private static final int MEMTABLES = 4;

  /** A small skip list is a quick one. */
  private static final long MAX_MEMTABLE_BYTES = 16 << 20;

  private static final long MEMTABLE_BYTES =
      Math.min(MAX_MEMTABLE_BYTES, MemoryLimit.OFF_HEAP_BYTES / 4 / MEMTABLES);

  private RocksTuning() {}

  /** Pushes what it allocates onto {@code resources}, for the caller to close. */
  static Options options(RocksStore.Options settings, Deque<AbstractNativeReference> resources) {
    var cache = new LRUCache(settings.cacheBytes(), -1, false, 0.5);
    resources.push(cache);
    var filter = new BloomFilter(10);
    resources.push(filter);
    var options = new Options();
    resources.push(options);
    var tables =
        new BlockBasedTableConfig()
            .setBlockCache(cache)
            .setFilterPolicy(filter)
            // Filters are partitioned, because a large table's whole filter is too big to stay
            // cached, and would be read from the disk again for each get.
            .setIndexType(IndexType.kTwoLevelIndexSearch)
            .setPartitionFilters(true)
            .setCacheIndexAndFilterBlocks(true)
            .setCacheIndexAndFilterBlocksWithHighPriority(true)
            .setPinTopLevelIndexAndFilter(true)
            .setPinL0FilterAndIndexBlocksInCache(true);
    return options
        .setMaxOpenFiles(settings.maxOpenFiles())
        .setWriteBufferSize(MEMTABLE_BYTES)
        .setMaxWriteBufferNumber(MEMTABLES)
        // Small flushes merged into a large first level would be rewritten many times over.
        .setLevel0FileNumCompactionTrigger(8)
        .setMaxBytesForLevelBase(4 * MEMTABLE_BYTES)
        .setTargetFileSizeBase(2 * MAX_MEMTABLE_BYTES)
        .setMemtablePrefixBloomSizeRatio(0.02)
        .setMemtableWholeKeyFiltering(true)
        .setMemtableMaxRangeDeletions(256)
        .setAllowConcurrentMemtableWrite(false)
        .setInplaceUpdateSupport(true)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        .setTableFormatConfig(tables)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setMaxLogFileSize(8 << 20)
        .setKeepLogFileNum(4)
        .setStatsDumpPeriodSec(0);
  }
}
