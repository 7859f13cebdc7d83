package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.SharedStore.Answer;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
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
  private static final Answer NONE_REFUSED =
      new Answer(new BitSet(0), List.of(), List.of(), 0, 0, 0);

  private final CommitLog log;
  private final Store store;
  private final Clock clock;
  private final ApplicationClock applicationClock;
  private final Retirement retirement;
  private final ThrottledLog warnings;
  private final List<Stage> chores = new CopyOnWriteArrayList<>();

  // Owned by this stage.
  private List<Attempt> batch = List.of();
  private boolean asked; // whether the store may have the batch
  private @Nullable Answer answer;
  private @Nullable Mailbox mailbox; // set before the start, for a shared store
  private long clockSavedNanos;

  private LongConsumer onSync = nanos -> {}; // set before the start

  private volatile BatchCounts counts = new BatchCounts(0, 0, 0); // written by this stage
  private volatile boolean awaitsAnswer; // written by this stage
  private volatile boolean clockSaveWanted;
  private volatile Signal signal = Signal.NONE;

  public BatchWriter(
      CommitLog log, Store store, Backlog backlog, Clock clock, ApplicationClock applicationClock) {
    this.log = log;
    this.store = store;
    this.clock = clock;
    this.applicationClock = applicationClock;
    this.retirement = new Retirement(log, backlog);
    this.warnings = new ThrottledLog(BatchWriter.class, clock, 1);
    this.clockSavedNanos = clock.nanoTime();
  }

  public Signal start(Platform platform) {
    signal = platform.startStage("writer", this);
    log.writtenBy(signal);
    if (mailbox != null) {
      mailbox.readBy(signal);
    }
    return signal;
  }

  /** Call this before {@link #start} if the store is shared. */
  public void read(Mailbox mailbox) {
    this.mailbox = mailbox;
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

  /** Whether the store has been sent a batch, and has not answered yet. */
  public boolean awaitsAnswer() {
    return awaitsAnswer;
  }

  public boolean isClockSaved() {
    return !clockSaveWanted;
  }

  @Override
  public long step() {
    try {
      if (answer != null) {
        if (mailbox != null && !mailbox.hasRead(answer.logBefore())) {
          return mailbox.readTowards(answer.logBefore());
        }
        release(answer);
        return 0;
      }
      long idleNanos = IDLE;
      if (!asked) {
        idleNanos = doChores();
        batch = log.seal();
      }
      long now = clock.nanoTime();
      long untilClockSave = clockSavedNanos + CLOCK_SAVE_NANOS - now;
      boolean wanted = clockSaveWanted;
      if (asked || wanted || untilClockSave <= 0 || needsStore()) {
        asked = true;
        awaitsAnswer = true;
        answer = store();
        awaitsAnswer = false;
        count(answer);
        clockSavedNanos = clock.nanoTime();
        onSync.accept(clockSavedNanos - now);
        if (wanted) {
          clockSaveWanted = false;
        }
      } else if (!batch.isEmpty()) {
        answer = NONE_REFUSED;
      } else if (mailbox != null) {
        idleNanos = Math.min(idleNanos, mailbox.poll());
      }
      return answer != null ? 0 : Math.min(idleNanos, untilClockSave);
    } catch (StoreUnavailableException away) {
      warnings.warn("The store is unavailable; asking again. {}", away.getMessage());
      return ASK_AGAIN_NANOS;
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate")
  private void count(Answer stored) {
    counts = counts.plusBatch(batch.size(), stored.refused().cardinality());
  }

  public BatchCounts counts() {
    return counts;
  }

  private long doChores() {
    long idleNanos = retirement.retireWhatItCan(log.hasOpenCommits());
    for (Stage chore : chores) {
      idleNanos = Math.min(idleNanos, chore.step());
    }
    return idleNanos;
  }

  private Answer store() {
    long millis = applicationClock.millisRoundedUp();
    if (mailbox != null) {
      return mailbox.store.submit(batch, millis);
    }
    BitSet refused = store.commit(batch, millis);
    if (refused.isEmpty()) {
      return NONE_REFUSED;
    }
    List<Key> suspect =
        refused.stream()
            .boxed()
            .flatMap(i -> batch.get(i).reads().stream().map(Version::key))
            .toList();
    return new Answer(refused, suspect, List.of(), 0, 0, 0);
  }

  private boolean needsStore() {
    for (Attempt attempt : batch) {
      if (mailbox != null || !attempt.writes().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void release(Answer answer) {
    if (mailbox != null) {
      mailbox.skipTo(answer.logAfter());
      long position = answer.firstPosition();
      for (Attempt attempt : batch) {
        position = attempt.placeLogEntryAt(position);
      }
    }
    List<Attempt> accepted = batch;
    if (!answer.refused().isEmpty()) {
      accepted = new ArrayList<>();
      var refused = new ArrayList<Attempt>();
      for (int i = 0; i < batch.size(); i++) {
        (answer.refused().get(i) ? refused : accepted).add(batch.get(i));
      }
      log.undo(refused, answer.stale(), answer.fresh());
    }
    accepted.forEach(Attempt::release);
    retirement.add(accepted);
    batch = List.of();
    asked = false;
    this.answer = null;
  }
}
