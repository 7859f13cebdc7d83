package io.sgs.engine.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractWalFilter;
import org.rocksdb.RocksDBException;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WalProcessingOption;
import org.rocksdb.WriteBatch;

/**
 * Watches RocksDB replay its write-ahead logs, so that a world is always a prefix of its commits.
 *
 * <p>RocksDB reports a record whose checksum is wrong. But it takes a log that is cut short, or a
 * stretch of zeros, for space that was never used, and goes on with the records after it. A power
 * cut can leave either in the middle of the unsynced commits. So each batch must begin at the
 * sequence number where the one before it ended, and the first must come from the start of the
 * oldest log that the tables do not cover.
 *
 * <p>RocksDB calls this only on the thread that opens the database.
 */
final class LogReplay extends AbstractWalFilter {
  /** What to do about damage. */
  enum Mode {
    /** Refuses to open, unless only the end of the newest log is cut off, as any crash may do. */
    STRICT(WALRecoveryMode.TolerateCorruptedTailRecords, WalProcessingOption.CORRUPTED_RECORD),
    /** Drops the first damaged batch and all that follow it. */
    UP_TO_DAMAGE(WALRecoveryMode.PointInTimeRecovery, WalProcessingOption.STOP_REPLAY),
    /** Replays whatever can be read. The result is no world, and serves only to be counted. */
    PAST_DAMAGE(WALRecoveryMode.SkipAnyCorruptedRecords, WalProcessingOption.CONTINUE_PROCESSING);

    final WALRecoveryMode recoveryMode;
    private final WalProcessingOption atGap;

    Mode(WALRecoveryMode recoveryMode, WalProcessingOption atGap) {
      this.recoveryMode = recoveryMode;
      this.atGap = atGap;
    }
  }

  private static final long UNKNOWN = -1;
  private static final int RECORD_HEADER_BYTES = 7;

  private final Path folder;
  private final Mode mode;
  private final NavigableSet<Long> knownLogs;
  private long firstLog = UNKNOWN;
  private long nextSequence = UNKNOWN;
  private long lastLog;
  private long batches;
  private long replayedBytes;
  private @Nullable String gap;
  private @Nullable Path missingLog;

  LogReplay(Path folder, Mode mode) throws IOException {
    this.folder = folder;
    this.mode = mode;
    this.knownLogs = Inventory.knownLogs(folder);
  }

  /** How many batches have been replayed. */
  long batches() {
    return batches;
  }

  /** Describes the first place at which commits are missing, if there was one. */
  @Nullable String gap() {
    return missingLog == null ? gap : "its file " + missingLog.getFileName() + " is missing";
  }

  /** Whether a log is gone although, by the manifest, no table has its commits. */
  boolean missesALog() {
    return missingLog != null;
  }

  /** About how much of the logs was not replayed, whether or not it could be read. */
  long bytesLeftOut() {
    return Math.max(0, liveLogs().mapToLong(log -> log.toFile().length()).sum() - replayedBytes);
  }

  private Stream<Path> liveLogs() {
    return knownLogs.stream()
        .filter(log -> firstLog != UNKNOWN && log >= firstLog)
        .map(log -> folder.resolve(nameOf(log)));
  }

  private static String nameOf(long log) {
    return String.format(Locale.ROOT, "%06d.log", log);
  }

  @Override
  public void columnFamilyLogNumberMap(Map<Integer, Long> firstLogs, Map<String, Integer> names) {
    firstLog =
        Objects.requireNonNullElse(knownLogs.ceiling(Collections.min(firstLogs.values())), UNKNOWN);
    missingLog = liveLogs().filter(Files::notExists).findFirst().orElse(null);
  }

  @Override
  public LogRecordFoundResult logRecordFound(
      long log, String file, WriteBatch batch, WriteBatch replacement) {
    try {
      long sequence = ByteBuffer.wrap(batch.data()).order(ByteOrder.LITTLE_ENDIAN).getLong();
      boolean follows =
          nextSequence == UNKNOWN
              ? log == firstLog && !startsWithZeros(Path.of(file))
              : sequence == nextSequence;
      if (!follows && gap == null) {
        gap =
            "commits are missing from its file %s, and later ones are not"
                .formatted(nameOf(nextSequence == UNKNOWN ? firstLog : lastLog));
      }
      if (gap != null && mode != Mode.PAST_DAMAGE) {
        return new LogRecordFoundResult(mode.atGap, false);
      }
      nextSequence = sequence + batch.count();
      lastLog = log;
      batches++;
      replayedBytes += RECORD_HEADER_BYTES + batch.getDataSize();
      return LogRecordFoundResult.CONTINUE_UNCHANGED;
    } catch (IOException | RocksDBException failure) {
      // RocksDB would print an exception from here, and go on.
      gap = "its file " + file + " cannot be read: " + failure.getMessage();
      return new LogRecordFoundResult(WalProcessingOption.CORRUPTED_RECORD, false);
    }
  }

  private static boolean startsWithZeros(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      return Arrays.equals(in.readNBytes(RECORD_HEADER_BYTES), new byte[RECORD_HEADER_BYTES]);
    }
  }

  @Override
  public String name() {
    return "sgs";
  }
}
