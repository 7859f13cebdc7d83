package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.Batch;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.LogEntry;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A writer whose store may refuse part of a batch, and on which other nodes' deliveries run like
 * effects, each in its place between this node's own batches.
 */
public final class SpeculativeWriter extends BatchWriter {
  private final SpeculativeCommitLog log;
  private final SharedStore store;
  private final RemoteLogReader remoteLog;
  private final Turns turns;
  private final ClaimKeeper claimKeeper;

  // This stage owns these.
  private List<SpeculativeAttempt> submitted = List.of();
  private SharedStore.@Nullable Answer answer;
  private long untilClaimStepNanos = IDLE;
  private final AtomicLong refusals = new AtomicLong();
  private volatile boolean awaitsAnswer;

  public SpeculativeWriter(
      SpeculativeCommitLog log, Parts parts, SharedStore store, RemoteLogReader remoteLog) {
    super(log, parts);
    this.log = log;
    this.store = store;
    this.remoteLog = remoteLog;
    this.turns = new Turns(log, store, parts.clock());
    this.claimKeeper = new ClaimKeeper(log, store, parts.clock());
  }

  @Override
  protected long beforeSeal() {
    if (!turns.isHeld()) {
      untilClaimStepNanos = claimKeeper.step();
    }
    return turns.beforeSeal();
  }

  @Override
  protected void write(Batch sealed, long applicationMillis) {
    awaitsAnswer = true;
    answer = store.submit(submitted, applicationMillis);
    awaitsAnswer = false;
    refusals.addAndGet(answer.refused().cardinality());
  }

  /** An event must not be stored without the one before it. Earlier batches are settled by now. */
  @Override
  protected void prepare(Batch sealed) {
    submitted = sealed.attempts().stream().map(SpeculativeAttempt.class::cast).toList();
    var previous = new IdentityHashMap<Object, SpeculativeAttempt>();
    for (SpeculativeAttempt attempt : submitted) {
      SpeculativeAttempt before = previous.put(attempt.order(), attempt);
      if (before != null) {
        attempt.dependOn(before.sequence());
      }
    }
  }

  @Override
  protected long release(Batch durable) {
    SharedStore.Answer stored = requireNonNull(answer);
    if (!remoteLog.hasRead(stored.logBefore())) {
      return remoteLog.readTowards(stored.logBefore());
    }
    remoteLog.skipTo(stored.logAfter());
    var accepted = new ArrayList<Attempt>();
    var refused = new ArrayList<SpeculativeAttempt>();
    long position = stored.firstPosition();
    for (int i = 0; i < submitted.size(); i++) {
      SpeculativeAttempt attempt = submitted.get(i);
      LogEntry entry = attempt.logEntryOrNull();
      position = entry == null ? position : entry.placeAt(position);
      if (stored.refused().get(i)) {
        refused.add(attempt);
        if (stored.blocked().get(i)) {
          attempt.markBlocked();
        }
      } else {
        accepted.add(attempt);
      }
    }
    if (!refused.isEmpty()) {
      log.rollBack(refused, accepted, stored);
    }
    if (stored.changes().isEmpty()) {
      // Turns cannot help against nodes that publish nothing.
      turns.answered(submitted.size(), 0);
    } else {
      int undone = log.learn(stored.changes());
      turns.answered(submitted.size() + undone, refused.size() + undone);
    }
    log.claims().endForReleased(accepted);
    return super.release(new Batch(accepted, durable.writes(), durable.lastSequence()));
  }

  @Override
  protected long whileIdle() {
    turns.endUnused();
    return Math.min(untilClaimStepNanos, remoteLog.poll());
  }

  /** Whether the store has been sent a batch, and has not answered yet. */
  boolean awaitsAnswer() {
    return awaitsAnswer;
  }

  @Override
  public Counts counts() {
    Counts all = super.counts();
    return new Counts(all.batches(), all.transactions(), refusals.get());
  }
}
