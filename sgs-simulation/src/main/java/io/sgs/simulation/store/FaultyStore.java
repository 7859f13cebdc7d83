package io.sgs.simulation.store;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Timeline;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One boot's way to the disk, with the faults that any kind of store can have. */
public abstract class FaultyStore implements Store {
  final Disk disk;
  final Timeline timeline;
  final Dice dice;
  final Faults faults;
  private final Runnable crash;
  private final long syncNanos;
  private long awayUntilNanos;
  private boolean failed;

  FaultyStore(Disk disk, Timeline timeline, Dice dice, Faults faults, Runnable crash) {
    this.disk = disk;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.crash = crash;
    this.syncNanos = dice.spread(Timeline.MILLISECOND / 20, 5 * Timeline.MILLISECOND);
  }

  @Override
  public Version read(Key key) {
    return ask(() -> disk.read(key));
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    return ask(() -> disk.scan(range, limit));
  }

  /** Others may run while the question is on its way, and while the answer is. */
  final <T> T ask(Supplier<T> question) {
    timeline.interleave();
    answerOrThrow();
    T answer = question.get();
    timeline.interleave();
    return answer;
  }

  /** A database may do what it was asked, and the answer not arrive. */
  final void mayLoseAnswer() {
    if (faults.strikes(Fault.LOST_ANSWER)) {
      throw new StoreUnavailableException("The simulated store's answer was lost.");
    }
  }

  final void beforeWrite() {
    timeline.interleave();
    crashIf(Fault.CRASH_BEFORE_WRITE);
    answerOrThrow();
  }

  final void beforeSync() {
    timeline.pass(
        faults.strikes(Fault.SLOW_SYNC) ? dice.spread(syncNanos, Timeline.SECOND) : syncNanos);
    crashIf(Fault.CRASH_BEFORE_SYNC);
    failed |= faults.strikes(Fault.FAILURE_BEFORE_SYNC);
    throwIfFailed();
  }

  final void afterSync() {
    crashIf(Fault.CRASH_AFTER_SYNC);
    timeline.interleave();
    throwIfFailed();
  }

  @Override
  public long applicationMillis() {
    answerOrThrow();
    return disk.applicationMillis();
  }

  @Override
  public long reserve(Counter counter, int count) {
    answerOrThrow();
    return disk.catalog.reserve(counter, count);
  }

  @Override
  public int classId(byte[] description) {
    answerOrThrow();
    return disk.catalog.classId(description);
  }

  @Override
  public byte @Nullable [] classDescription(int id) {
    answerOrThrow();
    return disk.catalog.classDescription(id);
  }

  /** A batch that was not synced may have reached the disk all the same, but only as a whole. */
  @Override
  public void close() {
    failed = true;
    if (dice.chance(0.5)) {
      disk.sync();
    } else {
      disk.loseUnsynced();
    }
  }

  public boolean hasFailed() {
    return failed;
  }

  private void crashIf(Fault fault) {
    if (!failed && faults.strikes(fault)) {
      crash.run();
    }
  }

  final void answerOrThrow() {
    failed = failed || faults.strikes(Fault.STORE_FAILURE);
    throwIfFailed();
    if (timeline.nanoTime() >= awayUntilNanos && faults.strikes(Fault.STORE_OUTAGE)) {
      awayUntilNanos =
          timeline.nanoTime() + dice.spread(100 * Timeline.MILLISECOND, 30 * Timeline.SECOND);
    }
    if (timeline.nanoTime() < awayUntilNanos || faults.strikes(Fault.STORE_BUSY)) {
      throw new StoreUnavailableException("The simulated store is away.");
    }
  }

  private void throwIfFailed() {
    if (failed) {
      throw new StoreFailedException("The simulated store has failed.");
    }
  }
}
