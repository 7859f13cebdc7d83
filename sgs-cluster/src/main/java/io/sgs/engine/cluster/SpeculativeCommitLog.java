package io.sgs.engine.cluster;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.commit.Source;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A commit log whose commits the store may still refuse, because another node has changed what they
 * read.
 *
 * <p>Later attempts build on a commit at once, as on a lone server. So a refusal also rolls back
 * the commits of the open batch that rest on it, and puts all their events back in their queues.
 * Running attempts learn of a rollback from the <em>epoch</em>, and then check whether they rest on
 * it too. Even a transaction that wrote nothing may have read something stale, so nothing is
 * released before the store has confirmed it.
 *
 * <p>The log also learns of other nodes' writes from hints. A commit that a hint shows to be stale
 * is rolled back in the same way, before the store has spent anything on it.
 */
public final class SpeculativeCommitLog extends CommitLog {
  private final Backlog backlog;
  private final StoreReader reader;
  private final Signal writer;
  private final Claims claims;

  @GuardedBy("lock")
  private final RecentRollbacks rollbacks = new RecentRollbacks();

  /** The latest request under the claim that this node holds, if it holds one. */
  @GuardedBy("lock")
  private Claims.@Nullable Request reserved;

  /** How many more commits would make up for those that the latest hints undid. */
  @GuardedBy("lock")
  private int awaitedReruns;

  /** It is written under the lock, and is odd during a rollback. */
  private volatile int epoch;

  public SpeculativeCommitLog(Parts parts, Signal writer, StoreReader reader) {
    super(parts, writer);
    this.backlog = parts.backlog();
    this.reader = reader;
    this.writer = writer;
    this.claims = new Claims(parts.clock(), writer);
  }

  @Override
  protected Attempt newAttempt(Source source) {
    int settled = epoch;
    if (settled % 2 != 0) {
      synchronized (lock) {
        settled = epoch;
      }
    }
    return new SpeculativeAttempt(this, source, reader, settled);
  }

  /** The event must have left its queue before a rollback can put it back. */
  @Override
  public void commit(Attempt attempt) {
    var finished = (SpeculativeAttempt) attempt;
    finished.finish();
    boolean wakeWriter;
    synchronized (lock) {
      if (reserved != null && intrudes(finished, reserved)) {
        finished.markBlocked();
        attempt.abort(new Conflict("A transaction that keeps losing has priority."));
      }
      super.commit(attempt);
      wakeWriter = awaitedReruns > 0 && --awaitedReruns == 0;
    }
    if (wakeWriter) {
      writer.wake();
    }
  }

  /**
   * An attempt that the claim will stop at its commit must not stop the claim's own event first.
   */
  @GuardedBy("lock")
  @Override
  protected boolean outranksPriorityLocks(Attempt attempt) {
    return reserved != null
        && reserved.claim().queue.equals(((SpeculativeAttempt) attempt).order());
  }

  private static boolean intrudes(SpeculativeAttempt attempt, Claims.Request on) {
    // A reload holds the claim's event back, and so cannot wait for it.
    return on.slow()
        && !(attempt.source() instanceof Event event && event.kind() == EventKind.RELOAD)
        && !on.claim().queue.equals(attempt.order())
        && attempt.writes().stream().anyMatch(write -> on.keys().covers(write.key()));
  }

  @Override
  protected boolean needsStore(Attempt attempt) {
    return true;
  }

  /**
   * Rolls back {@code refused}, which is in commit order, and whatever in the open batch rests on
   * that or on the keys that the answer calls stale.
   */
  void rollBack(
      List<SpeculativeAttempt> refused, List<Attempt> accepted, SharedStore.Answer answer) {
    synchronized (lock) {
      rollBack(refused, accepted, answer.stale(), answer.fresh());
    }
  }

  /**
   * Takes in other nodes' changes, and returns how many commits of the open batch that has undone.
   * The writer calls this while every sealed commit is settled.
   *
   * <p>Stamps have no order, so a change's value is cached only in place of a version that it is
   * known to follow, or of none. Any other version of that key may be older or newer, and is
   * forgotten.
   */
  int learn(Map<Key, Change> changes) {
    var stale = new ArrayList<Key>();
    var fresh = new ArrayList<Version>();
    synchronized (lock) {
      Map<Key, Version> readByOpen = storedReadsOfOpenBatch(changes.keySet());
      for (Change change : changes.values()) {
        Version latest = change.latest();
        // A hint of a claimed key is late, or tells of a write that the claim will refuse. It must
        // not cost the claim's event its attempt.
        if (reserved != null && reserved.keys().covers(latest.key())) {
          continue;
        }
        Version known = readByOpen.get(latest.key());
        known = known != null ? known : versions.peek(latest.key());
        if (known == null) {
          if (latest.isPresent() && versions.hasRoom()) {
            versions.prefill(latest);
          }
        } else if (isStored(known) && known.stamp() != latest.stamp()) {
          stale.add(latest.key());
          if (latest.isPresent() && change.replaced().contains(known.stamp())) {
            fresh.add(latest);
          }
        }
      }
      awaitedReruns = stale.isEmpty() ? 0 : rollBack(List.of(), List.of(), stale, fresh);
      return awaitedReruns;
    }
  }

  /** The cache no longer shows which stored version a key had, once the open batch writes it. */
  @GuardedBy("lock")
  private Map<Key, Version> storedReadsOfOpenBatch(Set<Key> wanted) {
    var found = new HashMap<Key, Version>();
    for (Attempt open : openBatch()) {
      for (Version read : open.reads()) {
        if (isStored(read) && wanted.contains(read.key())) {
          found.put(read.key(), read);
        }
      }
    }
    return found;
  }

  @GuardedBy("lock")
  private boolean isStored(Version version) {
    return version.sequence() <= sealedSequence();
  }

  /** The cached versions of some keys, apart from those that the open batch has written. */
  List<Version> cachedAsStored(Set<Key> keys) {
    long sealed;
    synchronized (lock) {
      sealed = sealedSequence();
    }
    return keys.stream()
        .map(versions::peek)
        .filter(cached -> cached != null && cached.sequence() <= sealed)
        .toList();
  }

  /** As {@link #learn}, for keys that the store has just found stale. */
  void replace(List<Key> stale, List<Version> fresh) {
    if (!stale.isEmpty()) {
      synchronized (lock) {
        rollBack(List.of(), List.of(), stale, fresh);
      }
    }
  }

  /** Returns how many commits it has undone. */
  @GuardedBy("lock")
  private int rollBack(
      List<SpeculativeAttempt> refused,
      List<Attempt> accepted,
      List<Key> stale,
      List<Version> fresh) {
    var rollback = new Rollback(stale);
    refused.forEach(rollback::add);
    var undone = new ArrayList<>(refused);
    int before = epoch;
    epoch = before + 1;
    var kept = new ArrayList<Attempt>();
    for (Attempt open : openBatch()) {
      var attempt = (SpeculativeAttempt) open;
      if (rollback.hits(attempt)) {
        rollback.add(attempt);
        undone.add(attempt);
      } else {
        kept.add(attempt);
      }
    }
    openBatch().clear();
    openBatch().addAll(kept);
    rollback.keys().forEach(versions::forget);
    refill(rollback, undone, accepted, stale, fresh);
    for (Attempt attempt : kept) {
      reinstall(attempt, rollback);
    }
    Lists.reverse(undone).forEach(SpeculativeAttempt::undo);
    rollbacks.add(rollback);
    epoch = before + 2;
    backlog.remove(undone.stream().mapToLong(Attempt::heapBytes).sum());
    return undone.size();
  }

  /** Spares the retries a round trip for each key. The store checks them again anyway. */
  @GuardedBy("lock")
  private void refill(
      Rollback rollback,
      List<SpeculativeAttempt> undone,
      List<Attempt> accepted,
      List<Key> stale,
      List<Version> fresh) {
    var likely = new HashMap<Key, Version>();
    for (SpeculativeAttempt attempt : undone) {
      for (Version read : attempt.ownReads()) {
        if (rollback.keys().contains(read.key()) && isStored(read) && !rollback.undid(read)) {
          likely.put(read.key(), read);
        }
      }
    }
    // An accepted transaction of the same batch may have overwritten what a refused one read.
    accepted.forEach(attempt -> attempt.writes().forEach(write -> likely.remove(write.key())));
    stale.forEach(likely::remove);
    fresh.forEach(version -> likely.put(version.key(), version));
    likely.values().forEach(versions::prefill);
  }

  @GuardedBy("lock")
  private void reinstall(Attempt kept, Rollback rollback) {
    for (Version write : kept.writes()) {
      if (rollback.keys().contains(write.key())) {
        install(write);
      }
    }
  }

  /**
   * The rollbacks since the attempt's epoch, which this moves past them; or null if there have been
   * too many to remember.
   */
  @Nullable List<Rollback> rollbacksMissedBy(SpeculativeAttempt attempt) {
    synchronized (lock) {
      int count = (epoch - attempt.epoch) / 2;
      attempt.epoch = epoch;
      return rollbacks.last(count);
    }
  }

  /** Whether the cache has a version of the key that is not the one that was read. */
  boolean knowsAnotherVersion(Version read) {
    Version cached = versions.peek(read.key());
    return cached != null && cached.stamp() != read.stamp();
  }

  boolean hasOpenCommits() {
    synchronized (lock) {
      return !openBatch().isEmpty();
    }
  }

  /**
   * Whether the events that {@link #learn} put back may still be running. If so, their last commit
   * wakes the writer.
   */
  boolean awaitsReruns() {
    synchronized (lock) {
      return awaitedReruns > 0;
    }
  }

  /** Notes what this node has claimed, or with null that it has no claim. */
  void reserveFor(Claims.@Nullable Request request) {
    synchronized (lock) {
      reserved = request;
    }
  }

  Claims claims() {
    return claims;
  }

  void emptyCache() {
    versions.evictAll();
  }

  int epoch() {
    return epoch;
  }

  void evict(Key key) {
    versions.evict(key);
  }
}
