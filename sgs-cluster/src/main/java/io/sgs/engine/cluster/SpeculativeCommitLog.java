package io.sgs.engine.cluster;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.commit.Source;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
 */
public final class SpeculativeCommitLog extends CommitLog {
  private final Backlog backlog;
  private final StoreReader reader;

  @GuardedBy("lock")
  private final RecentRollbacks rollbacks = new RecentRollbacks();

  /** It is written under the lock, and is odd during a rollback. */
  private volatile int epoch;

  public SpeculativeCommitLog(Parts parts, Signal writer, StoreReader reader) {
    super(parts, writer);
    this.backlog = parts.backlog();
    this.reader = reader;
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
    synchronized (lock) {
      super.commit(attempt);
    }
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
    var rollback = new Rollback(answer.stale());
    refused.forEach(rollback::add);
    var undone = new ArrayList<>(refused);
    synchronized (lock) {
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
      refill(rollback, undone, accepted, answer);
      for (Attempt attempt : kept) {
        reinstall(attempt, rollback);
      }
      Lists.reverse(undone).forEach(SpeculativeAttempt::undo);
      rollbacks.add(rollback);
      epoch = before + 2;
    }
    backlog.remove(undone.stream().mapToLong(Attempt::heapBytes).sum());
  }

  /** Spares the retries a round trip for each key. The store checks them again anyway. */
  @GuardedBy("lock")
  private void refill(
      Rollback rollback,
      List<SpeculativeAttempt> undone,
      List<Attempt> accepted,
      SharedStore.Answer answer) {
    var likely = new HashMap<Key, Version>();
    for (SpeculativeAttempt attempt : undone) {
      for (Version read : attempt.ownReads()) {
        if (rollback.keys().contains(read.key())
            && read.sequence() <= sealedSequence()
            && !rollback.undid(read)) {
          likely.put(read.key(), read);
        }
      }
    }
    // An accepted transaction of the same batch may have overwritten what a refused one read.
    accepted.forEach(attempt -> attempt.writes().forEach(write -> likely.remove(write.key())));
    answer.stale().forEach(likely::remove);
    answer.fresh().forEach(version -> likely.put(version.key(), version));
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

  int epoch() {
    return epoch;
  }

  void evict(Key key) {
    versions.evict(key);
  }
}
