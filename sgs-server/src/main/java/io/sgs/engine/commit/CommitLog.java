package io.sgs.engine.commit;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Puts transactions in one order, and holds their effects until they are durable.
 *
 * <p>One short critical section validates an attempt, installs its writes and adds it to the open
 * batch. Later attempts see those writes at once, so nobody waits for a sync but the effects. The
 * {@link BatchWriter} takes whatever has gathered, writes it, and releases it.
 *
 * <p>Effects run in commit order and never two at once: on the writer while {@code pending}, and
 * otherwise, for a transaction that wrote nothing, on its own worker under the lock. State that
 * only effects touch therefore needs no lock of its own. The commit lock comes first in the lock
 * order, so an effect or a hook may take any other.
 *
 * <p>A refusal also undoes the commits of the open batch that rest on it. Running attempts learn of
 * it from the epoch, and check whether they do. On a shared store nothing is released before the
 * store has confirmed it, so all effects run on the writer.
 */
public final class CommitLog {
  /** Leaves a stamp 20 bits for boots, and 44 for the commits of one. */
  private static final int SEQUENCE_BITS = 44;

  private final Object lock = new Object();
  private final Versions versions;
  private final Backlog backlog;
  private final Clock clock;
  private final RunningAttempts running;
  private final long stampPrefix;
  private final long maxTransactionBytes;
  private final boolean shared;

  // Guarded by the lock.
  private final List<Claim> claims = new ArrayList<>(); // oldest first
  private final RecentUndoings undoings = new RecentUndoings();
  private List<Attempt> open = new ArrayList<>();
  private long sealedSequence; // written by the writer, which may read it without the lock
  private long lastWriteSequence;
  private long nextLogPosition;
  private boolean closed;

  // Written under the lock.
  private volatile long lastSequence;
  private final AtomicLong commits = new AtomicLong();
  private volatile boolean pending;
  private volatile int epoch; // odd while a refusal is being undone

  private volatile long releasedSequence; // written by the writer; may lag behind
  private volatile Signal writer = Signal.NONE;

  public CommitLog(
      Versions versions,
      Backlog backlog,
      Clock clock,
      long incarnation,
      int maxAttempts,
      long maxTransactionBytes) {
    this.versions = versions;
    this.backlog = backlog;
    this.clock = clock;
    this.running = new RunningAttempts(maxAttempts);
    this.stampPrefix = incarnation << SEQUENCE_BITS;
    this.nextLogPosition = stampPrefix + 1;
    this.shared = versions.isShared();
    this.maxTransactionBytes = maxTransactionBytes;
  }

  public Attempt begin() {
    var attempt = new Attempt(this, versions);
    attempt.epoch = epoch;
    if (attempt.epoch % 2 != 0) {
      synchronized (lock) {
        attempt.epoch = epoch;
      }
    }
    // The start is read only once the attempt can be seen, so nothing after it has been retired.
    attempt.slot = running.add(attempt);
    attempt.startAt(lastSequence);
    return attempt;
  }

  /**
   * Begins an attempt that has priority on {@code footprint}. Pass its claim to {@link #endClaim}
   * once its time is up.
   */
  public Attempt beginWithPriority(Footprint footprint, long limitNanos) {
    var claim = new Claim(footprint, clock.nanoTime() + limitNanos);
    synchronized (lock) {
      claims.add(claim);
    }
    Attempt attempt = begin();
    attempt.claim = claim;
    return attempt;
  }

  /**
   * Takes away the attempt's priority, if it has any. Any thread may call this, and more than once.
   */
  public void endClaim(Attempt attempt) {
    Claim claim = attempt.claim;
    if (claim != null) {
      synchronized (lock) {
        claims.remove(claim);
      }
      claim.end();
    }
  }

  /** Commits the attempt, or aborts it and throws. */
  public void commit(Attempt attempt, CommitHooks hooks) {
    boolean wakeWriter;
    synchronized (lock) {
      validate(attempt);
      commits.lazySet(commits.getPlain() + 1);
      attempt.hooks = hooks;
      List<Version> writes = attempt.writes();
      if (writes.isEmpty() && !pending && !shared && !attempt.hasLogEntry()) {
        hooks.committed(0);
        releaseOrFail(attempt);
        return;
      }
      long sequence = lastSequence + 1;
      attempt.sequence = sequence;
      for (int i = 0; i < writes.size(); i++) {
        install(writes.get(i), sequence);
      }
      if (attempt.hasLogEntry() && !shared) {
        nextLogPosition = attempt.storeLogEntryAt(nextLogPosition);
      }
      lastSequence = sequence;
      open.add(attempt);
      backlog.add(attempt.heapBytes());
      hooks.committed(sequence);
      wakeWriter = !pending;
      if (wakeWriter) {
        pending = true;
      }
    }
    if (wakeWriter) {
      writer.wake();
    }
  }

  private void validate(Attempt attempt) {
    if (closed) {
      attempt.abort(new StoreUnavailableException("The server is stopping."));
    }
    if (lastWriteSequence > attempt.start() && attempt.isStale()) {
      attempt.abort(attempt.staleness());
    }
    for (int i = 0; i < claims.size() && claims.get(i) != attempt.claim; i++) {
      if (claims.get(i).blocks(attempt.writes(), clock.nanoTime())) {
        attempt.abort(new Conflict("A transaction that keeps losing has priority.", claims.get(i)));
        break;
      }
    }
    attempt.checkLive();
  }

  private void install(Version write, long sequence) {
    write.committedAs(sequence, stampPrefix | sequence);
    if (!write.key().space().isRead()) {
      return;
    }
    Version replaced = versions.install(write);
    if (replaced != null && replaced.sequence() > sealedSequence) {
      replaced.setSuperseded(true);
    }
    lastWriteSequence = Math.max(lastWriteSequence, sequence);
  }

  /** An effect that throws is our fault, and must not pass for a failure of the game's. */
  private static void releaseOrFail(Attempt attempt) {
    try {
      attempt.release();
    } catch (RuntimeException bug) {
      throw new EngineFailure("Releasing a transaction failed: " + bug, bug);
    }
  }

  /** How many attempts have committed, those that wrote nothing included. */
  public long commits() {
    return commits.get();
  }

  /** Whether every commit so far has been released. */
  public boolean isDrained() {
    return !pending;
  }

  /** Whether the next {@link #seal} will have something to take. Only the writer calls this. */
  boolean hasOpenCommits() {
    return lastSequence > sealedSequence;
  }

  /** Lets nothing more commit. */
  public void close() {
    synchronized (lock) {
      closed = true;
    }
  }

  void end(Attempt attempt) {
    running.remove(attempt.slot);
    endClaim(attempt);
  }

  /** Takes the open batch. The writer calls this once it has released the one before. */
  List<Attempt> seal() {
    synchronized (lock) {
      releasedSequence = sealedSequence;
      if (open.isEmpty()) {
        pending = false;
        return List.of();
      }
      List<Attempt> batch = open;
      open = new ArrayList<>(Math.min(batch.size(), 1024));
      sealedSequence = lastSequence;
      return batch;
    }
  }

  /**
   * Undoes {@code refused}, which is in commit order, and whatever in the open batch rests on that
   * or on the {@code stale} keys.
   */
  void undo(List<Attempt> refused, List<Key> stale, List<Version> fresh) {
    var undoing = new Undoing(stale);
    refused.forEach(undoing::add);
    var undone = new ArrayList<>(refused);
    synchronized (lock) {
      int before = epoch;
      epoch = before + 1;
      var kept = new ArrayList<Attempt>(open.size());
      for (Attempt attempt : open) {
        if (undoing.hits(attempt)) {
          undoing.add(attempt);
          undone.add(attempt);
        } else {
          kept.add(attempt);
        }
      }
      open = kept;
      versions.forget(undoing.keys());
      if (shared) {
        refill(undoing, undone, stale, fresh);
      }
      kept.forEach(attempt -> reinstall(attempt, undoing));
      for (int i = undone.size() - 1; i >= 0; i--) {
        Attempt attempt = undone.get(i);
        requireNonNull(attempt.hooks).undone(attempt.predecessor());
        attempt.discarded();
      }
      undoings.add(undoing);
      epoch = before + 2;
    }
    backlog.remove(undone.stream().mapToLong(Attempt::heapBytes).sum());
  }

  /** Spares the retries a round trip for each key. The store checks them again anyway. */
  private void refill(Undoing undoing, List<Attempt> undone, List<Key> stale, List<Version> fresh) {
    var likely = new HashMap<Key, Version>();
    for (Attempt attempt : undone) {
      for (Version read : attempt.reads()) {
        if (undoing.keys().contains(read.key())
            && read.sequence() <= sealedSequence
            && !undoing.undid(read)) {
          likely.put(read.key(), read);
        }
      }
    }
    stale.forEach(likely::remove);
    fresh.forEach(version -> likely.put(version.key(), version));
    likely.values().forEach(versions::cache);
  }

  private void reinstall(Attempt kept, Undoing undoing) {
    for (Version write : kept.writes()) {
      if (undoing.keys().contains(write.key())) {
        write.setSuperseded(false);
        install(write, kept.sequence());
      }
    }
  }

  /**
   * The refusals since the attempt's epoch, which this moves past them; or null if there are too
   * many to remember.
   */
  @Nullable List<Undoing> undoingsMissedBy(Attempt attempt) {
    synchronized (lock) {
      int count = (epoch - attempt.epoch) / 2;
      attempt.epoch = epoch;
      return undoings.last(count);
    }
  }

  boolean isShared() {
    return shared;
  }

  /** The latest commit that is wholly installed, which is at least {@code seen}. */
  long latestSequenceFrom(long seen) {
    long latest = lastSequence;
    if (latest >= seen) {
      return latest;
    }
    synchronized (lock) {
      return lastSequence;
    }
  }

  void writtenBy(Signal signal) {
    writer = signal;
  }

  Versions versions() {
    return versions;
  }

  RunningAttempts running() {
    return running;
  }

  int epoch() {
    return epoch;
  }

  public long releasedSequence() {
    return releasedSequence;
  }

  long maxTransactionBytes() {
    return maxTransactionBytes;
  }

  static Conflict undone() {
    return new Conflict("The store refused a transaction that this one may have seen.");
  }
}
