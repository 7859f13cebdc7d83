package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Group commit: writes whatever has gathered since the last sync, and in its next step releases it.
 */
public class BatchWriter implements Stage {
  /**
   * What a writer is made from.
   *
   * @param chore is stepped between batches, when the store holds exactly what has been released
   * @param onSync hears how many nanoseconds the store took over each batch
   */
  public record Parts(
      Store store,
      Clock clock,
      ApplicationClock applicationClock,
      Stage chore,
      LongConsumer onSync) {}

  /**
   * What the store has been given since the boot.
   *
   * @param transactions those in the batches, refused ones included
   */
  public record Counts(long batches, long transactions, long refused) {}

  private enum State {
    /** The last batch is released. */
    READY,
    /** A batch is sealed, and the store has not said that it is durable. */
    SEALED,
    DURABLE
  }

  private static final long CLOCK_SAVE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long ASK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final CommitLog log;
  private final Parts parts;
  private final ThrottledLog warnings;

  // This stage owns these.
  private State state = State.READY;
  private Batch batch = Batch.NONE;
  private List<Version> writes = List.of();
  private long nextLogPosition;
  private long clockSavedNanos;
  private volatile Counts counts = new Counts(0, 0, 0);

  private volatile boolean clockSaveWanted; // Any thread sets it, and this stage clears it.

  private volatile Consumer<List<Version>> watcher = unused -> {};

  public BatchWriter(CommitLog log, Parts parts) {
    this.log = log;
    this.parts = parts;
    this.warnings = new ThrottledLog(BatchWriter.class, parts.clock, 1);
    this.nextLogPosition = log.firstLogPosition();
    this.clockSavedNanos = parts.clock.nanoTime();
  }

  @Override
  public final long step() {
    try {
      return switch (state) {
        case READY -> seal();
        case SEALED -> store();
        case DURABLE -> release(batch);
      };
    } catch (StoreUnavailableException away) {
      warnings.warn("The store is unavailable; asking again. {}", away.getMessage());
      return ASK_AGAIN_NANOS;
    }
  }

  private long seal() {
    long idleNanos = Math.min(log.unpin(), parts.chore.step());
    long waitNanos = beforeSeal();
    if (waitNanos > 0) {
      return waitNanos;
    }
    batch = log.seal();
    long untilClockSave = clockSavedNanos + CLOCK_SAVE_NANOS - parts.clock.nanoTime();
    if (clockSaveWanted
        || untilClockSave <= 0
        || !batch.writes().isEmpty()
        || batch.attempts().stream().anyMatch(log::needsStore)) {
      prepare(batch);
      state = State.SEALED;
      return store();
    }
    if (!batch.attempts().isEmpty()) {
      state = State.DURABLE;
      return 0;
    }
    log.admission().released();
    return Math.min(Math.min(idleNanos, untilClockSave), whileIdle());
  }

  private long store() {
    boolean wanted = clockSaveWanted;
    long startNanos = parts.clock.nanoTime();
    write(batch, parts.applicationClock.millisRoundedUp());
    watcher.accept(batch.writes());
    clockSavedNanos = parts.clock.nanoTime();
    if (wanted) {
      clockSaveWanted = false;
    }
    Counts before = counts;
    counts = new Counts(before.batches + 1, before.transactions + batch.attempts().size(), 0);
    log.admission().synced(clockSavedNanos - startNanos);
    parts.onSync.accept(clockSavedNanos - startNanos);
    state = State.DURABLE;
    return 0;
  }

  /** Returns the nanoseconds for which the open batch is to stay open, or 0 to seal it now. */
  protected long beforeSeal() {
    return 0;
  }

  /** Prepares a batch once, before the first try at writing it. */
  protected void prepare(Batch sealed) {
    // Workers may be reading the batch's own list, so the log's records go into a copy.
    writes = new ArrayList<>(sealed.writes());
    nextLogPosition = LogEntry.store(sealed.attempts(), nextLogPosition, writes);
  }

  /** Makes the batch durable. After a {@link StoreUnavailableException} it is called again. */
  protected void write(Batch sealed, long applicationMillis) {
    parts.store.commit(writes, applicationMillis);
    writes = List.of();
  }

  /** Runs the effects of a durable batch, and returns the nanoseconds until the next step. */
  protected long release(Batch durable) {
    log.release(durable);
    state = State.READY;
    return 0;
  }

  /**
   * Does what waits for a step with no commits, and returns the nanoseconds until it is due again.
   */
  protected long whileIdle() {
    return IDLE;
  }

  /**
   * Sets who hears of each batch's writes. A batch is either in the store by the time this returns,
   * or is passed to the watcher, which must not block.
   */
  public final void watch(Consumer<List<Version>> newWatcher) {
    watcher = newWatcher;
  }

  /** Has the next step save the application time, as a clean shutdown does. */
  public final void requestClockSave() {
    clockSaveWanted = true;
  }

  public final boolean isClockSaved() {
    return !clockSaveWanted;
  }

  public Counts counts() {
    return counts;
  }
}
