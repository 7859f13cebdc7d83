package io.sgs.engine.commit;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Puts transactions in one order, and holds their effects until they are durable.
 *
 * <h2>Design</h2>
 *
 * <p>Transactions are optimistic. An {@link Attempt} takes no lock while game code runs: it notes
 * the versions that it reads, and keeps its writes to itself. To commit, its worker enters one
 * short critical section, which checks that nothing it read has changed, gives it the next sequence
 * number, installs its writes in {@link Versions}, and adds it to the open batch. Later attempts
 * see those writes at once, so an object that everyone changes never waits for the disk.
 *
 * <p>The {@link BatchWriter} seals the open batch, has the store write and sync it, and then
 * <em>releases</em> it, which runs the effects of its transactions in commit order. Meanwhile the
 * next batch gathers, so the busier the server is, the more transactions share each sync.
 *
 * <h2>Invariants</h2>
 *
 * <ul>
 *   <li>An effect runs only when every earlier commit is durable. A transaction may have read
 *       writes that are not yet on disk, but those come earlier in the order, so nothing that a
 *       client hears can be taken back by a crash. No dependencies need tracking.
 *   <li>Effects never run two at once. While any commit is unreleased they run on the writer.
 *       Otherwise a transaction that wrote nothing runs its own, under the commit lock, which saves
 *       it two hand-overs. State that only effects touch therefore needs no lock of its own.
 *   <li>A version stays pinned in memory for as long as an attempt that started before it can still
 *       commit. Validation therefore never asks the store.
 *   <li>The commit lock comes first in the lock order, so an effect may take any other lock.
 * </ul>
 *
 * <h2>Races</h2>
 *
 * <p>An attempt joins the running attempts before it reads its start, so the writer cannot unpin a
 * version in between. A reader may meet a version whose commit is only half installed; it then
 * waits for the lock, in {@link #latestSequenceFrom}, before it moves its start past that commit.
 *
 * <h2>Failures</h2>
 *
 * <p>An aborted attempt has changed nothing that others can see. A crash loses the open batch, and
 * the sealed one either wholly or not at all, and none of their effects has run. A transaction that
 * keeps losing takes a {@link PriorityLock}, so that none starves.
 */
public class CommitLog {
  /**
   * What a commit log is made from.
   *
   * @param incarnation a number that no other boot of this world has
   * @param maxAttempts how many attempts can run at once
   */
  public record Parts(
      Versions versions,
      Backlog backlog,
      Admission admission,
      Clock clock,
      long incarnation,
      int maxAttempts,
      long maxTransactionBytes) {}

  /** A stamp or a log position has 20 bits for the boot, and 44 for the commits of one boot. */
  private static final int SEQUENCE_BITS = 44;

  protected final Object lock = new Object();
  protected final Versions versions;
  private final Backlog backlog;
  private final Admission admission;
  private final Clock clock;
  private final Signal writer;
  private final RunningAttempts running;
  private final PinnedWrites pinned;
  private final long stampPrefix;
  private final long maxTransactionBytes;

  /** The oldest comes first, and has priority over the later ones. */
  @GuardedBy("lock")
  private final List<PriorityLock> priorityLocks = new ArrayList<>();

  @GuardedBy("lock")
  private List<Attempt> open = new ArrayList<>();

  @GuardedBy("lock")
  private List<Version> openWrites = new ArrayList<>();

  @GuardedBy("lock")
  private Batch sealed = Batch.NONE;

  @GuardedBy("lock")
  private long lastWriteSequence;

  @GuardedBy("lock")
  private boolean closed;

  // These are written under the lock, and any thread may read them.
  private final AtomicLong lastSequence = new AtomicLong();
  private final AtomicLong commits = new AtomicLong();
  private volatile boolean anyUnreleased;
  private volatile long releasedSequence; // It may lag one batch behind.

  public CommitLog(Parts parts, Signal writer) {
    this.versions = parts.versions;
    this.backlog = parts.backlog;
    this.admission = parts.admission;
    this.clock = parts.clock;
    this.writer = writer;
    this.running = new RunningAttempts(parts.maxAttempts);
    this.pinned = new PinnedWrites(versions, running, backlog);
    this.stampPrefix = parts.incarnation << SEQUENCE_BITS;
    this.maxTransactionBytes = parts.maxTransactionBytes;
  }

  /** The boot, which in a cluster is the node, that made the write with this stamp. */
  public static int incarnationOf(long stamp) {
    return (int) (stamp >>> SEQUENCE_BITS);
  }

  public final Attempt begin(Source source) {
    Attempt attempt = newAttempt(source);
    attempt.slot = running.add(attempt);
    attempt.startAt(lastSequence.get());
    return attempt;
  }

  protected Attempt newAttempt(Source source) {
    return new Attempt(this, source);
  }

  /**
   * Begins an attempt that has priority on {@code reads}. Pass it to {@link #endPriority} once its
   * time is up.
   */
  public final Attempt beginWithPriority(Source source, ReadSet reads, long limitNanos) {
    var priority = new PriorityLock(reads, clock.nanoTime() + limitNanos);
    synchronized (lock) {
      priorityLocks.add(priority);
    }
    Attempt attempt = begin(source);
    attempt.priority = priority;
    return attempt;
  }

  /** Takes away the attempt's priority, if it has any. Any thread may call this, repeatedly. */
  public final void endPriority(Attempt attempt) {
    PriorityLock priority = attempt.priority;
    if (priority != null) {
      synchronized (lock) {
        priorityLocks.remove(priority);
      }
      priority.end();
    }
  }

  /** Commits the attempt, or aborts it and throws. */
  public void commit(Attempt attempt) {
    EventKind kind = attempt.source().kind();
    boolean wakeWriter = false;
    synchronized (lock) {
      validate(attempt);
      attempt.committed = true;
      commits.lazySet(commits.getPlain() + 1);
      if (!anyUnreleased && !needsStore(attempt)) {
        releaseAtOnce(attempt);
      } else {
        append(attempt);
        admission.committed(kind, attempt.heapBytes());
        wakeWriter = !anyUnreleased;
        if (wakeWriter) {
          anyUnreleased = true;
        }
      }
    }
    if (wakeWriter) {
      writer.wake();
    }
    attempt.source().committed();
  }

  protected boolean needsStore(Attempt attempt) {
    return !attempt.writes().isEmpty() || attempt.logEntryOrNull() != null;
  }

  @GuardedBy("lock")
  private void validate(Attempt attempt) {
    if (closed) {
      attempt.abort(new StoreUnavailableException("The server is stopping."));
    }
    if (lastWriteSequence > attempt.start()) {
      attempt.abortIfStale();
    }
    for (int i = 0; i < priorityLocks.size() && priorityLocks.get(i) != attempt.priority; i++) {
      if (priorityLocks.get(i).blocks(attempt.writes(), clock.nanoTime())
          && !outranksPriorityLocks(attempt)) {
        attempt.abort(Conflict.blockedBy(priorityLocks.get(i)));
        break;
      }
    }
    attempt.checkLive();
  }

  @GuardedBy("lock")
  protected boolean outranksPriorityLocks(Attempt attempt) {
    return false;
  }

  @GuardedBy("lock")
  private void append(Attempt attempt) {
    long sequence = lastSequence.getPlain() + 1;
    attempt.sequence = sequence;
    List<Version> writes = attempt.writes();
    for (int i = 0; i < writes.size(); i++) {
      Version write = writes.get(i);
      write.committedAs(sequence, stampPrefix | sequence);
      install(write);
    }
    lastSequence.lazySet(sequence);
    open.add(attempt);
  }

  @GuardedBy("lock")
  protected final void install(Version write) {
    if (write.key().space().isRead()) {
      versions.install((CachedVersion) write, openWrites, sealed.lastSequence());
      lastWriteSequence = Math.max(lastWriteSequence, write.sequence());
    } else {
      openWrites.add(write);
    }
  }

  /** An effect that throws is our fault, and must not pass for a failure of the game's. */
  private static void releaseAtOnce(Attempt attempt) {
    try {
      attempt.release();
    } catch (RuntimeException bug) {
      throw new EngineFailure("Releasing a transaction failed: " + bug, bug);
    }
  }

  final void end(Attempt attempt) {
    running.remove(attempt.slot);
    endPriority(attempt);
  }

  /** Takes the open batch. The writer calls this once it has released the one before. */
  final Batch seal() {
    synchronized (lock) {
      releasedSequence = sealed.lastSequence();
      anyUnreleased = !open.isEmpty();
      sealed = new Batch(open, openWrites, lastSequence.getPlain());
      open = new ArrayList<>(Math.min(open.size(), 1024));
      openWrites = new ArrayList<>(Math.min(openWrites.size(), 2048));
      admission.sealed();
      return sealed;
    }
  }

  /** Runs the effects of a durable batch. */
  final void release(Batch batch) {
    long bytes = 0;
    for (Attempt attempt : batch.attempts()) {
      attempt.release();
      bytes += attempt.heapBytes();
    }
    backlog.remove(bytes - pinned.add(batch.writes(), batch.lastSequence()));
    admission.released();
  }

  /** Returns the nanoseconds until the writer should call this again. */
  final long unpin() {
    return pinned.unpin();
  }

  /** The commits that are not yet sealed, in order. A subclass may take some out again. */
  @GuardedBy("lock")
  protected final List<Attempt> openBatch() {
    return open;
  }

  @GuardedBy("lock")
  protected final long sealedSequence() {
    return sealed.lastSequence();
  }

  /** The pinned versions in a range's space, in order. Some may lie outside the range. */
  final NavigableMap<Key, Version> pinnedAround(KeyRange range) {
    if (range.from().space().isScanned()) {
      return versions.pinnedInScannedSpaces();
    }
    // Ranges of objects are read so rarely that their reader pays for the order, by a pass over all
    // recent writes. Keeping objects in order would slow every commit.
    var found = new TreeMap<Key, Version>();
    Consumer<Version> collect =
        write -> {
          Version latest = range.contains(write.key()) ? versions.pinned(write.key()) : null;
          if (latest != null) {
            found.put(latest.key(), latest);
          }
        };
    List<Version> unreleased;
    synchronized (lock) {
      unreleased = new ArrayList<>(sealed.writes());
      unreleased.addAll(openWrites);
    }
    unreleased.forEach(collect);
    pinned.forEach(collect);
    return found;
  }

  /** The latest commit that is wholly installed, which is at least {@code seen}. */
  public final long latestSequenceFrom(long seen) {
    long latest = lastSequence.get();
    if (latest >= seen) {
      return latest;
    }
    synchronized (lock) {
      return lastSequence.get();
    }
  }

  public final long releasedSequence() {
    return releasedSequence;
  }

  /** How many attempts have committed, those that wrote nothing included. */
  public final long commits() {
    return commits.get();
  }

  /** Whether every commit so far has been released. */
  public final boolean isDrained() {
    return !anyUnreleased;
  }

  /** Whether an attempt is running that can still commit. */
  public final boolean hasLiveAttempts() {
    return running.oldest() != null;
  }

  /** Ends the attempts that are waiting for a distant store, so that a reload need not. */
  public final void suspendWaitingAttempts() {
    running.forEach(Attempt::suspendIfWaiting);
  }

  /** Lets nothing more commit. */
  public final void close() {
    synchronized (lock) {
      closed = true;
    }
  }

  public final boolean isClosed() {
    synchronized (lock) {
      return closed;
    }
  }

  /** No earlier boot has used this position of the delivery log, or any above it. */
  final long firstLogPosition() {
    return stampPrefix + 1;
  }

  final Clock clock() {
    return clock;
  }

  final Admission admission() {
    return admission;
  }

  final long maxTransactionBytes() {
    return maxTransactionBytes;
  }
}
