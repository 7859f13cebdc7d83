package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreUnavailableException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Group commit: writes whatever has gathered since the last sync, and in its next step releases it.
 */
public final class BatchWriter implements Stage {
  private static final long CLOCK_SAVE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long RETIRE_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final BitSet NONE_REFUSED = new BitSet(0);

  private final CommitLog log;
  private final Store store;
  private final Backlog backlog;
  private final Clock clock;
  private final ApplicationClock applicationClock;
  private final Retirement retirement;
  private final ThrottledLog warnings;
  private final List<Stage> chores = new CopyOnWriteArrayList<>();

  // Owned by this stage.
  private List<Attempt> batch = List.of();
  private @Nullable BitSet refused; // null until the store has answered for the batch
  private long clockSavedNanos;

  private LongConsumer onSync = nanos -> {}; // set before the start

  private volatile boolean clockSaveWanted;
  private volatile Signal signal = Signal.NONE;

  public BatchWriter(
      CommitLog log, Store store, Backlog backlog, Clock clock, ApplicationClock applicationClock) {
    this.log = log;
    this.store = store;
    this.backlog = backlog;
    this.clock = clock;
    this.applicationClock = applicationClock;
    this.retirement = new Retirement(log, backlog);
    this.warnings = new ThrottledLog(BatchWriter.class, clock);
    this.clockSavedNanos = clock.nanoTime();
  }

  public Signal start(Platform platform) {
    signal = platform.startStage("writer", this);
    log.writtenBy(signal);
    return signal;
  }

  /** Steps {@code chore} between batches, when the store holds exactly what has been released. */
  public void addChore(Stage chore) {
    chores.add(chore);
  }

  /** Sets who hears how long the store took over each batch. */
  public void onSync(LongConsumer listener) {
    onSync = listener;
  }

  /** Saves the application time now, as a clean shutdown does. */
  public void saveClockSoon() {
    if (signal != Signal.NONE) {
      clockSaveWanted = true;
      signal.wake();
    }
  }

  public boolean isClockSaved() {
    return !clockSaveWanted;
  }

  @Override
  public long step() {
    try {
      if (refused != null) {
        release(refused);
        return 0;
      }
      long idleNanos = IDLE;
      if (batch.isEmpty()) {
        idleNanos = doChores();
        batch = log.seal();
      }
      long now = clock.nanoTime();
      long untilClockSave = clockSavedNanos + CLOCK_SAVE_NANOS - now;
      boolean wanted = clockSaveWanted;
      if (wanted || untilClockSave <= 0 || hasWrites()) {
        refused = store.commit(batch, applicationClock.millisRoundedUp());
        clockSavedNanos = clock.nanoTime();
        onSync.accept(clockSavedNanos - now);
        if (wanted) {
          clockSaveWanted = false;
        }
      } else if (!batch.isEmpty()) {
        refused = NONE_REFUSED;
      }
      return refused != null ? 0 : Math.min(idleNanos, untilClockSave);
    } catch (StoreUnavailableException away) {
      warnings.warn("The store is unavailable; asking again. {}", away.getMessage());
      return ASK_AGAIN_NANOS;
    }
  }

  private long doChores() {
    long idleNanos = retirement.retireWhatItCan() ? RETIRE_AGAIN_NANOS : IDLE;
    for (Stage chore : chores) {
      idleNanos = Math.min(idleNanos, chore.step());
    }
    return idleNanos;
  }

  private boolean hasWrites() {
    for (Attempt attempt : batch) {
      if (!attempt.writes().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void release(BitSet refusals) {
    if (refusals.isEmpty()) {
      batch.forEach(Attempt::release);
      retirement.add(batch);
    } else {
      log.undo(refusals.stream().mapToObj(batch::get).toList());
      retirement.forgetAll();
      for (int i = refusals.nextClearBit(0); i < batch.size(); i = refusals.nextClearBit(i + 1)) {
        batch.get(i).release();
        backlog.remove(batch.get(i).heapBytes());
      }
    }
    batch = List.of();
    refused = null;
  }
}
