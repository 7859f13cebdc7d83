package io.sgs.engine.session;

import com.google.common.base.Suppliers;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Once a second, ends the resumable sessions that are past a limit and saves a {@link Checkpoint}
 * if it has moved. Less often it trims the log behind that.
 */
public final class ResumeSweep implements Stage {
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int SWEEPS_PER_TRIM = 10;

  /** Deletes what nobody needs of the stored log. */
  public interface Trimmer {
    /** Returns how far the log is trimmed now, which is at most {@code floor}. */
    long trim(long trimmed, long floor);
  }

  private record Saved(ResumeSweep by, Checkpoint checkpoint) implements Effect {
    @Override
    public void apply() {
      by.saved = checkpoint;
    }
  }

  private final Sessions sessions;
  private final ResumableSessions resumable;
  private final DeliveryLog log;
  private final Trimmer trimmer;
  private final Clock clock;
  private final long startNanos;

  // This stage owns these. A checkpoint lags two sweeps, by when most clients have acknowledged.
  private long dueNanos;
  private long sweeps;
  private long lastDispatched;
  private long settled;
  private long trimmed;
  private Checkpoint saving;

  private volatile Checkpoint saved; // Only effects write it.

  public ResumeSweep(Sessions sessions, Checkpoint stored, Trimmer trimmer, Clock clock) {
    this.sessions = sessions;
    this.resumable = sessions.resumable;
    this.log = resumable.log;
    this.trimmer = trimmer;
    this.clock = clock;
    this.startNanos = clock.nanoTime();
    this.dueNanos = startNanos;
    this.saved = stored;
    this.saving = stored;
    this.lastDispatched = log.dispatched();
    this.settled = lastDispatched;
  }

  /** Its thread starts with its first work, so a game with no resumable clients has none. */
  public Signal start(Platform platform) {
    Supplier<Signal> stage = Suppliers.memoize(() -> platform.startStage("resume", this));
    if (resumable.count() > 0 || !log.idleAt(0)) {
      stage.get().wake();
    }
    return () -> stage.get().wake();
  }

  @Override
  public long step() {
    if (sessions.isStopping()) {
      return IDLE;
    }
    keepToBudget();
    long now = clock.nanoTime();
    if (now - dueNanos >= 0) {
      dueNanos = now + PERIOD_NANOS;
      sweep(now);
      if (++sweeps % SWEEPS_PER_TRIM == 0) {
        trim();
      }
    }
    // A channel that has had a resumable member goes on logging without one.
    return resumable.count() == 0 && log.idleAt(trimmed) ? IDLE : dueNanos - now;
  }

  private void keepToBudget() {
    if (log.excessBytes() <= 0) {
      return;
    }
    record Holder(Resumption session, long bytes) {}
    Iterator<Holder> largestFirst =
        resumable.watched().stream()
            .map(session -> new Holder(session, session.backlogBytes()))
            .filter(holder -> holder.bytes > 0)
            .sorted(Comparator.comparingLong(Holder::bytes).reversed())
            .iterator();
    while (log.excessBytes() > 0 && largestFirst.hasNext()) {
      largestFirst
          .next()
          .session
          .abandon("it was the furthest behind when sgs.resume.backlog.budget ran out");
    }
  }

  private void sweep(long nowNanos) {
    var laggards = new HashMap<Long, Long>();
    for (Resumption each : resumable.watched()) {
      long oldest = each.sweep(nowNanos, nowNanos - startNanos);
      if (oldest <= settled) {
        laggards.put(each.session().id(), oldest - 1);
      }
    }
    var checkpoint = new Checkpoint(settled, laggards);
    settled = lastDispatched;
    lastDispatched = log.dispatched();
    if (saving.equals(saved) && !checkpoint.equals(saving)) {
      saving = checkpoint;
      sessions.scheduler.submit(
          new Call<>("Saving a checkpoint", Owner.SYSTEM, false, txn -> save(txn, checkpoint)));
    }
  }

  private boolean save(Transaction txn, Checkpoint checkpoint) {
    checkpoint.write(txn.attempt(), sessions.ownership.node());
    txn.attempt().add(new Saved(this, checkpoint));
    return true;
  }

  private void trim() {
    long floor = saved.floor();
    if (floor > trimmed) {
      try {
        trimmed = trimmer.trim(trimmed, floor);
      } catch (StoreUnavailableException away) {
        // The next trim covers this range too.
      }
    }
  }
}
