package io.sgs.engine.commit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import io.sgs.app.TransactionAbortedException;
import io.sgs.app.TransactionException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreTransaction;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One try at a transaction: what it read, what it would write, and what is to happen once that is
 * durable. It belongs to one thread, except that any may {@link #abort} it.
 *
 * <p>All that it has read is true of the world as of {@code start}. On meeting a later version it
 * moves its start forward if nothing it read has changed, and aborts otherwise. Once aborted it no
 * longer keeps versions in the overlay, so it checks for that after each read, not before.
 */
public final class Attempt implements StoreTransaction, AutoCloseable {
  private static final int BASE_BYTES = 300;
  private static final int EFFECT_BYTES = 80;

  /** Only recursion that reads something new at each level can overflow inside shared code. */
  private static final int READS_BEFORE_PROBING = 256;

  private static final int WINNERS_NAMED = 8;
  private static final long[] NO_DEPENDENCIES = {};
  private static final AtomicLongFieldUpdater<Attempt> START =
      AtomicLongFieldUpdater.newUpdater(Attempt.class, "start");

  private final CommitLog log;
  private final Versions versions;
  private final VersionSet reads = new VersionSet();
  private final VersionSet writes = new VersionSet();
  private final List<Runnable> effects = new ArrayList<>(2);
  private @Nullable NavigableMap<Key, Version> orderedWrites;
  private @Nullable List<KeyRange> rangeReads;
  private @Nullable List<Scan> scans;
  private @Nullable List<Version> inheritedReads;
  private @Nullable Set<Long> dependencies;
  private @Nullable Runnable onDiscard;
  private @Nullable LogEntry logEntry;
  private long predecessor;
  private long starvedMillis;
  private boolean overtaken;
  private long heapBytes = BASE_BYTES;

  private volatile long start;
  private volatile @Nullable Throwable abortCause;

  // Set by the log.
  int epoch; // that of the latest refusal which it has checked itself against
  int slot = -1;
  long sequence;
  @Nullable Claim claim;
  @Nullable CommitHooks hooks;

  Attempt(CommitLog log, Versions versions) {
    this.log = log;
    this.versions = versions;
  }

  public byte @Nullable [] read(Key key) {
    Version version = writes.find(key);
    if (version == null) {
      version = reads.find(key);
    }
    if (version == null) {
      version = readCommitted(key);
    }
    return version.bytes();
  }

  private Version readCommitted(Key key) {
    assert key.space().isRead();
    if (reads.size() > READS_BEFORE_PROBING) {
      StackProbe.ensureRoom();
    }
    try {
      Version version = versions.read(key);
      while (version.sequence() > start) {
        catchUpWith(version.sequence());
        version = versions.read(key);
      }
      reads.append(version);
      checkLive();
      return version;
    } catch (StoreUnavailableException | StoreFailedException failure) {
      throw abort(failure);
    }
  }

  /**
   * Returns the first {@code limit} present versions in the range, this attempt's writes included.
   * A range of objects is the exception: it shows only what is committed.
   */
  public List<Version> scan(KeyRange range, int limit) {
    assert range.from().space().isScanned() || range.from().space() == Space.OBJECT;
    StackProbe.ensureRoom();
    try {
      while (true) {
        List<Version> found =
            orderedWrites == null
                ? versions.scan(range, limit)
                : LayeredScan.scan(orderedWrites, versions::scan, range, limit);
        KeyRange seen = found.size() == limit ? range.through(found.get(limit - 1).key()) : range;
        long newest = 0;
        for (Version recent : versions.recentIn(seen)) {
          newest = Math.max(newest, recent.sequence());
          dependOn(recent.sequence());
        }
        if (newest <= start) {
          addRangeRead(seen, found);
          checkLive();
          return found;
        }
        catchUpWith(newest);
      }
    } catch (StoreUnavailableException | StoreFailedException failure) {
      throw abort(failure);
    }
  }

  /** A walk from name to name is kept as one range. */
  private void addRangeRead(KeyRange range, List<Version> found) {
    if (log.isShared()) {
      List<Key> hidden =
          orderedWrites == null ? List.of() : List.copyOf(range.of(orderedWrites).keySet());
      addScan(new Scan(range, found, hidden));
    }
    if (rangeReads == null) {
      rangeReads = new ArrayList<>();
    }
    int last = rangeReads.size() - 1;
    KeyRange before = last < 0 ? null : rangeReads.get(last);
    if (before != null && (before.contains(range.from()) || before.to().equals(range.from()))) {
      rangeReads.set(last, new KeyRange(before.from(), Comparators.max(before.to(), range.to())));
    } else if (!range.equals(before)) {
      rangeReads.add(range);
    }
  }

  private void addScan(Scan scan) {
    if (scans == null) {
      scans = new ArrayList<>();
    }
    scans.add(scan);
  }

  private void catchUpWith(long sequence) {
    long latest = log.latestSequenceFrom(sequence);
    if (isStale()) {
      abort(staleness());
    }
    checkLive();
    start = Math.max(start, latest);
  }

  /** Null bytes delete the key. Writing is not reading: two blind writes do not conflict. */
  public void write(Key key, byte @Nullable [] bytes) {
    var version = new Version(key, bytes);
    Version replaced = writes.put(version);
    if (key.space().isScanned()) {
      if (orderedWrites == null) {
        orderedWrites = new TreeMap<>();
      }
      orderedWrites.put(key, version);
    }
    charge(version.heapBytes() - (replaced == null ? 0 : replaced.heapBytes()));
  }

  /**
   * Runs {@code effect} once this attempt is durable, in commit order and then call order. It may
   * not block or throw.
   */
  public void onRelease(Runnable effect, int payloadBytes) {
    effects.add(effect);
    charge(EFFECT_BYTES + payloadBytes);
  }

  /**
   * Sets what runs if this attempt ends without a commit, or is undone. It may not block or throw.
   */
  public void onDiscard(Runnable action) {
    onDiscard = action;
  }

  void discarded() {
    if (onDiscard != null) {
      onDiscard.run();
    }
  }

  /** What it adds to the delivery log. The caller charges for that. */
  public LogEntry logEntry() {
    if (logEntry == null) {
      logEntry = new LogEntry();
    }
    return logEntry;
  }

  boolean hasLogEntry() {
    return logEntry != null;
  }

  /** Makes its log entry one of its writes, and returns the position after that entry's last. */
  long storeLogEntryAt(long position) {
    long next = placeLogEntryAt(position);
    writes.append(new Version(Key.of(Space.DELIVERY, next - 1), requireNonNull(logEntry).bytes()));
    return next;
  }

  long placeLogEntryAt(long position) {
    return logEntry == null ? position : logEntry.placeAt(position);
  }

  /** Counts memory against the limit on one transaction. */
  public void charge(int bytes) {
    heapBytes += bytes;
    if (heapBytes > log.maxTransactionBytes()) {
      throw abort(
          new TransactionException(
              "This transaction writes and sends over %d bytes, the limit. Spread the work over several tasks, or raise sgs.task.size.max."
                  .formatted(log.maxTransactionBytes())));
    }
  }

  /** Names the previous event of the same source, without which this one must not commit. */
  public void follow(long sequence) {
    predecessor = sequence;
  }

  /**
   * Makes this attempt, which deals with the failure of another, stand or fall with what that one
   * read.
   */
  public void succeed(Attempt failed) {
    if (failed.wasOvertakenByRefusal()) {
      abort(CommitLog.undone());
    }
    failed.reads().forEach(read -> dependOn(read.sequence()));
    Arrays.stream(failed.dependencies()).forEach(this::dependOn);
    if (log.isShared()) {
      inheritedReads = failed.reads();
      failed.scans().forEach(this::addScan);
    }
  }

  /** Has the next attempt read afresh what another node may have changed since this one read it. */
  public void distrustReads() {
    if (log.isShared()) {
      reads.forEach(read -> versions.evict(read.key()));
    }
  }

  /** Asks a shared store for priority over other nodes. */
  public void starvedFor(long millis) {
    starvedMillis = millis;
  }

  /** Whether what it has read may be stale until the store has accepted it. */
  public boolean needsConfirming() {
    return log.isShared();
  }

  private void dependOn(long sequence) {
    if (sequence > log.releasedSequence()) {
      if (dependencies == null) {
        dependencies = new HashSet<>();
      }
      dependencies.add(sequence);
    }
  }

  /** Dooms the attempt, unless it is doomed already, and returns {@code cause} for throwing. */
  public synchronized <T extends Throwable> T abort(T cause) {
    if (abortCause == null) {
      abortCause = cause;
    }
    return cause;
  }

  public @Nullable Throwable abortCause() {
    return abortCause;
  }

  /** Whether a refusal has taken back something that this attempt may have seen. */
  public boolean wasOvertakenByRefusal() {
    while (!overtaken && epoch != log.epoch()) {
      List<Undoing> missed = log.undoingsMissedBy(this);
      overtaken = missed == null || missed.stream().anyMatch(undoing -> undoing.hits(this));
    }
    return overtaken;
  }

  void checkLive() {
    // A refusal takes keys out of the overlay, which then no longer shows that they are newer than
    // the start. So an attempt that outlives one moves its start beyond it.
    while (epoch != log.epoch() && !wasOvertakenByRefusal()) {
      long latest = log.latestSequenceFrom(0);
      if (isStale()) {
        abort(staleness());
      }
      if (epoch == log.epoch()) {
        start = latest;
      }
    }
    if (overtaken) {
      abort(CommitLog.undone());
    }
    Throwable cause = abortCause;
    if (cause != null) {
      throw cause instanceof TransactionAbortedException aborted
          ? aborted
          : new TransactionNotActiveException("The transaction has been aborted.", cause);
    }
  }

  boolean isStale() {
    long since = start;
    for (int i = 0; i < reads.size(); i++) {
      if (versions.changedSince(since, reads.get(i).key())) {
        return true;
      }
    }
    return rangeReads != null
        && rangeReads.stream().anyMatch(range -> versions.changedSince(since, range));
  }

  /** The conflict of an attempt that {@link #isStale}. */
  Conflict staleness() {
    var winners = new ArrayList<Version>(2);
    for (int i = 0; i < reads.size() && winners.size() < WINNERS_NAMED; i++) {
      Version recent = versions.recent(reads.get(i).key());
      if (recent != null && recent.sequence() > start) {
        winners.add(recent);
      }
    }
    for (int i = 0; i < rangeReads().size() && winners.isEmpty(); i++) {
      versions.recentIn(rangeReads().get(i)).stream()
          .filter(recent -> recent.sequence() > start)
          .findFirst()
          .ifPresent(winners::add);
    }
    return Conflict.lostTo(winners);
  }

  long start() {
    return start;
  }

  /** Needs no fence: a reader that sees the earlier value only keeps more in the overlay. */
  void startAt(long sequence) {
    START.lazySet(this, sequence);
  }

  public long heapBytes() {
    return heapBytes;
  }

  void release() {
    for (int i = 0; i < effects.size(); i++) {
      effects.get(i).run();
    }
    requireNonNull(hooks).released();
  }

  @Override
  public long sequence() {
    return sequence;
  }

  @Override
  public List<Version> reads() {
    return inheritedReads == null
        ? reads
        : Stream.concat(inheritedReads.stream(), reads.stream()).toList();
  }

  @Override
  public List<Scan> scans() {
    return scans == null ? List.of() : scans;
  }

  @Override
  public List<Parcel> parcels() {
    return logEntry == null ? List.of() : logEntry.parcels();
  }

  @Override
  public long starvedMillis() {
    return starvedMillis;
  }

  long predecessor() {
    return predecessor;
  }

  @Override
  public List<KeyRange> rangeReads() {
    return rangeReads == null ? List.of() : rangeReads;
  }

  @Override
  public List<Version> writes() {
    return writes;
  }

  @Override
  public long[] dependencies() {
    if (dependencies == null) {
      return predecessor == 0 ? NO_DEPENDENCIES : new long[] {predecessor};
    }
    return LongStream.concat(
            LongStream.of(predecessor), dependencies.stream().mapToLong(Long::longValue))
        .toArray();
  }

  /** Ends the attempt, committed or not. */
  @Override
  public void close() {
    log.end(this);
    if (hooks == null) {
      discarded();
    }
  }
}
