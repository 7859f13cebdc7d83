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
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One try at a transaction: what it read, what it would write, and what is to happen once that is
 * durable. It belongs to one thread, except that any thread may {@link #abort} it.
 *
 * <p>All that it has read is true of the world as of the commit called its <em>start</em>. On
 * meeting a later version it moves its start forward if nothing it read has changed, and aborts
 * otherwise. An aborted attempt no longer keeps versions pinned, so it checks for an abort after
 * each read, not before.
 */
public class Attempt implements AutoCloseable {
  private static final int BASE_BYTES = 300;
  private static final int EFFECT_BYTES = 80;

  /** Only recursion that reads something new at each level can overflow inside shared code. */
  private static final int READS_BEFORE_PROBING = 256;

  private static final int WINNERS_NAMED = 8;
  private static final AtomicLongFieldUpdater<Attempt> START =
      AtomicLongFieldUpdater.newUpdater(Attempt.class, "start");

  private final CommitLog log;
  private final Source source;
  private final VersionSet reads = new VersionSet();
  private final VersionSet writes = new VersionSet();
  private final List<Effect> effects = new ArrayList<>(2);
  private @Nullable NavigableMap<Key, Version> orderedWrites;
  private @Nullable List<KeyRange> rangeReads;
  private @Nullable Runnable onDiscard;
  private @Nullable LogEntry logEntry;
  private long heapBytes = BASE_BYTES;
  private int cacheHits;
  private volatile long start;
  private volatile @Nullable Throwable abortCause;

  // The commit log sets these.
  int slot = -1;
  long sequence;
  boolean committed;
  @Nullable PriorityLock priority;

  protected Attempt(CommitLog log, Source source) {
    this.log = log;
    this.source = source;
  }

  public final byte @Nullable [] read(Key key) {
    return readVersion(key).bytes();
  }

  public final Version readVersion(Key key) {
    Version version = writes.find(key);
    if (version == null) {
      version = reads.find(key);
    }
    return version != null ? version : readCommitted(key);
  }

  private Version readCommitted(Key key) {
    assert key.space().isRead();
    if (reads.size() > READS_BEFORE_PROBING) {
      StackProbe.ensureRoom();
    }
    CachedVersion version = latest(key);
    while (version.sequence() > start) {
      catchUpWith(version.sequence());
      version = latest(key);
    }
    reads.append(version);
    checkLive();
    return version;
  }

  private CachedVersion latest(Key key) {
    CachedVersion cached = log.versions.find(key);
    if (cached != null) {
      cacheHits++;
      return cached;
    }
    try {
      return (CachedVersion) load(key);
    } catch (StoreUnavailableException | StoreFailedException failure) {
      throw abort(failure);
    }
  }

  /** Gets a key that is not in memory, by way of {@link Versions#load}. */
  protected Version load(Key key) {
    return log.versions.load(key, log.versions::fillFromStore);
  }

  /** Hears of each reference in an object that it reads, which a subclass may load ahead. */
  public void sawReference(long id) {}

  protected final boolean hasRead(Key key) {
    return reads.find(key) != null;
  }

  /** Asks the store something other than a read. A store that is near needs nothing done for it. */
  public <T extends @Nullable Object> T waitForStore(Supplier<T> question) {
    return question.get();
  }

  /** Has its event run again later, if it is waiting for the store. Any thread may call this. */
  protected void suspendIfWaiting() {}

  /** Stops the clock of this attempt's priority, if it has any, during a wait. */
  protected final <T extends @Nullable Object> T withPriorityPaused(Supplier<T> wait) {
    return priority == null ? wait.get() : priority.pausedDuring(wait, log.clock());
  }

  /**
   * Returns the first {@code limit} present versions in the range, this attempt's writes included.
   * A range of objects is the exception: it shows only what is committed.
   */
  public final List<Version> scan(KeyRange range, int limit) {
    assert range.from().space().isScanned() || range.from().space() == Space.OBJECT;
    StackProbe.ensureRoom();
    while (true) {
      List<Version> found =
          orderedWrites == null
              ? scanCommitted(range, limit)
              : LayeredScan.scan(orderedWrites, this::scanCommitted, range, limit);
      KeyRange seen = found.size() == limit ? range.through(found.get(limit - 1).key()) : range;
      List<Version> pinned = List.copyOf(pinnedIn(seen));
      long newest = pinned.stream().mapToLong(Version::sequence).max().orElse(0);
      if (newest <= start) {
        scanned(seen, found, pinned);
        checkLive();
        return found;
      }
      catchUpWith(newest);
    }
  }

  private List<Version> scanCommitted(KeyRange range, int limit) {
    try {
      return readRange(range, limit);
    } catch (StoreUnavailableException | StoreFailedException failure) {
      throw abort(failure);
    }
  }

  /** Returns the first versions in a range, as of this attempt's start or some later commit. */
  protected List<Version> readRange(KeyRange range, int limit) {
    return LayeredScan.scan(pinnedAround(range), log.versions::scanStore, range, limit);
  }

  /** The pinned versions in a range's space, in order. Some may lie outside the range. */
  protected final NavigableMap<Key, Version> pinnedAround(KeyRange range) {
    return log.pinnedAround(range);
  }

  protected final boolean isWrittenSinceStart(KeyRange range) {
    return pinnedIn(range).stream().anyMatch(recent -> recent.sequence() > start);
  }

  private Collection<Version> pinnedIn(KeyRange range) {
    return range.of(log.pinnedAround(range)).values();
  }

  /**
   * Notes a range as read. A walk from name to name is kept as one range.
   *
   * @param pinned the recent commits in the range, deletions included
   */
  protected void scanned(KeyRange range, List<Version> found, List<Version> pinned) {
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

  private void catchUpWith(long seen) {
    long latest = log.latestSequenceFrom(seen);
    abortIfStale();
    checkLive();
    startAt(Math.max(start, latest));
  }

  /** Null bytes delete the key. Writing is not reading: two blind writes do not conflict. */
  public final void write(Key key, byte @Nullable [] bytes) {
    write(new CachedVersion(key, bytes, null));
  }

  /** As {@link #write}, for a key that this attempt has read, which is then cheaper to commit. */
  public final void overwrite(Version read, byte[] bytes) {
    write(new CachedVersion(read.key(), bytes, ((CachedVersion) read).entry));
  }

  private void write(CachedVersion version) {
    Key key = version.key();
    Version replaced = writes.put(version);
    if (key.space().isScanned()) {
      if (orderedWrites == null) {
        orderedWrites = new TreeMap<>();
      }
      orderedWrites.put(key, version);
    }
    charge(version.heapBytes() - (replaced == null ? 0 : replaced.heapBytes()));
  }

  /** The keys in a range of a scanned space that this attempt has written so far. */
  protected final List<Key> keysWrittenIn(KeyRange range) {
    return orderedWrites == null ? List.of() : List.copyOf(range.of(orderedWrites).keySet());
  }

  /** Runs {@code effect} once this attempt is durable, after those added before it. */
  public final void add(Effect effect) {
    add(effects.size(), effect);
  }

  /** As {@link #add}, but the effect comes before all that were added before it. */
  public final void addFirst(Effect effect) {
    add(0, effect);
  }

  private void add(int index, Effect effect) {
    assert effect instanceof Record : "An effect is a record, so that it has a name and no state.";
    effects.add(index, effect);
    charge(EFFECT_BYTES + effect.payloadBytes());
  }

  /** Sets what runs if this attempt comes to nothing. It may not block or throw. */
  public final void onDiscard(Runnable action) {
    onDiscard = action;
  }

  protected final void discard() {
    if (onDiscard != null) {
      onDiscard.run();
    }
  }

  /** What it adds to the delivery log. The caller charges for that. */
  public final LogEntry logEntry() {
    if (logEntry == null) {
      logEntry = new LogEntry();
    }
    return logEntry;
  }

  public final @Nullable LogEntry logEntryOrNull() {
    return logEntry;
  }

  /** Counts memory against the limit on one transaction. */
  public final void charge(int bytes) {
    heapBytes += bytes;
    if (heapBytes > log.maxTransactionBytes()) {
      throw abort(
          new TransactionException(
              "This transaction writes and sends over %d bytes, the limit. Spread the work over several tasks, or raise sgs.task.size.max."
                  .formatted(log.maxTransactionBytes())));
    }
  }

  /** Dooms the attempt, unless it is doomed already, and returns {@code cause} for throwing. */
  public final synchronized <T extends Throwable> T abort(T cause) {
    if (abortCause == null) {
      abortCause = cause;
    }
    return cause;
  }

  public final @Nullable Throwable abortCause() {
    return abortCause;
  }

  /** Throws if the attempt is doomed. */
  protected void checkLive() {
    Throwable cause = abortCause;
    if (cause != null) {
      throw cause instanceof TransactionAbortedException aborted
          ? aborted
          : new TransactionNotActiveException("The transaction has been aborted.", cause);
    }
  }

  /** Dooms the attempt if anything that it has read has been written since its start. */
  protected final void abortIfStale() {
    long since = start;
    List<Version> winners = null;
    for (int i = 0; i < reads.size(); i++) {
      CachedVersion read = reads.get(i);
      // An entry that has left the map may merely have been evicted.
      Version latest =
          requireNonNull(read.entry).mayHaveChangedSince(read)
              ? log.versions.pinned(read.key())
              : null;
      if (latest != null && latest.sequence() > since) {
        winners = winners == null ? new ArrayList<>(2) : winners;
        if (winners.size() < WINNERS_NAMED) {
          winners.add(latest);
        }
      }
    }
    for (int i = 0; winners == null && i < rangeReads().size(); i++) {
      winners =
          pinnedIn(rangeReads().get(i)).stream()
              .filter(recent -> recent.sequence() > since)
              .findFirst()
              .map(List::of)
              .orElse(null);
    }
    if (winners != null) {
      abort(Conflict.lostTo(winners));
    }
  }

  final long start() {
    return start;
  }

  /** This needs no fence: a writer that sees the earlier value only keeps more versions pinned. */
  protected void startAt(long latest) {
    START.lazySet(this, latest);
  }

  final void release() {
    for (int i = 0; i < effects.size(); i++) {
      effects.get(i).apply();
    }
    source.released();
  }

  public final Source source() {
    return source;
  }

  /** Its place in the commit order, or 0 if it has none. */
  public final long sequence() {
    return sequence;
  }

  public final long heapBytes() {
    return heapBytes;
  }

  public List<Version> reads() {
    return reads;
  }

  public final List<KeyRange> rangeReads() {
    return rangeReads == null ? List.of() : rangeReads;
  }

  /** One version for each key. An absent one deletes its key. */
  public final List<Version> writes() {
    return writes;
  }

  /** Ends the attempt, committed or not. */
  @Override
  public final void close() {
    log.versions.countHits(cacheHits);
    log.end(this);
    closed(committed);
    if (!committed) {
      discard();
    }
  }

  /** Lets a subclass give back what the attempt has taken. */
  protected void closed(boolean committed) {}
}
