package io.sgs.engine.resume;

import com.google.common.base.Suppliers;
import io.sgs.engine.delivery.Checkpoint;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Trail;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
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

  private final Sessions sessions;
  private final Resumption resumption;
  private final DeliveryLog log;
  private final Store store;
  private final Scheduler scheduler;
  private final Clock clock;
  private final long startNanos;

  // Owned by this stage. A checkpoint lags two sweeps, by when most clients have acknowledged.
  private long dueNanos;
  private long sweeps;
  private long lastReleased;
  private long settled;
  private long trimmed;
  private Checkpoint saving;

  private volatile Checkpoint saved; // written by effects

  public ResumeSweep(Resumption resumption, Store store, Scheduler scheduler, Clock clock) {
    this.sessions = resumption.sessions();
    this.resumption = resumption;
    this.log = resumption.log();
    this.store = store;
    this.scheduler = scheduler;
    this.clock = clock;
    this.startNanos = clock.nanoTime();
    this.dueNanos = startNanos;
    this.saved = resumption.bootCheckpoint();
    this.saving = saved;
    this.lastReleased = log.released();
    this.settled = lastReleased;
  }

  /** Its stage starts with its first work, so a game with no resumable clients has none. */
  public void start(Platform platform) {
    Supplier<Signal> stage = Suppliers.memoize(() -> platform.startStage("resume", this));
    Signal signal = () -> stage.get().wake();
    resumption.sweptBy(signal);
    if (resumption.count() > 0 || !log.idleAt(0)) {
      signal.wake();
    }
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
    return resumption.count() == 0 && log.idleAt(trimmed) ? IDLE : dueNanos - now;
  }

  private void keepToBudget() {
    if (log.excessBytes() <= 0) {
      return;
    }
    record Holder(ResumableSession session, long bytes) {}
    Iterator<Holder> largestFirst =
        resumption.watched().stream()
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
    for (ResumableSession session : resumption.watched()) {
      long oldest = session.sweep(nowNanos, nowNanos - startNanos);
      if (oldest <= settled) {
        laggards.put(session.id(), oldest - 1);
      }
    }
    var checkpoint = new Checkpoint(settled, laggards);
    settled = lastReleased;
    lastReleased = log.released();
    if (saving.equals(saved) && !checkpoint.equals(saving)) {
      saving = checkpoint;
      scheduler.submit(
          new Call<>("Saving a checkpoint", Owner.SYSTEM, false, txn -> save(txn, checkpoint)));
    }
  }

  private boolean save(Transaction txn, Checkpoint checkpoint) {
    checkpoint.write(txn.attempt(), log.node());
    txn.attempt().onRelease(() -> saved = checkpoint, 0);
    return true;
  }

  private void trim() {
    long floor = saved.floor();
    if (floor > trimmed) {
      try {
        if (store instanceof SharedStore shared) {
          // A session that the checkpoint has forgotten had its trail stored before.
          floor = Math.min(floor, Trail.floorOf(store, log.node()).orElse(floor));
          shared.trimMail(floor);
        } else {
          store.discard(
              new KeyRange(Key.of(Space.DELIVERY, trimmed + 1), Key.of(Space.DELIVERY, floor + 1)));
        }
        trimmed = floor;
      } catch (StoreUnavailableException away) {
        // The next trim covers this range too.
      }
    }
  }
}
