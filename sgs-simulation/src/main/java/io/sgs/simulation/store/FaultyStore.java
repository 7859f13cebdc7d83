package io.sgs.simulation.store;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreTransaction;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One boot's store. It never validates reads, as that would hide a fault in the engine's own
 * validation: it refuses only at random, and then whatever rests on what it refused.
 */
public final class FaultyStore implements Store {
  private final Disk disk;
  private final Timeline timeline;
  private final Dice dice;
  private final Faults faults;
  private final Runnable crash;
  private final long syncNanos;
  private long awayUntilNanos;
  private boolean failed;

  public FaultyStore(Disk disk, Timeline timeline, Dice dice, Faults faults, Runnable crash) {
    this.disk = disk;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.crash = crash;
    this.syncNanos = dice.spread(Timeline.MILLISECOND / 20, 5 * Timeline.MILLISECOND);
  }

  /** Nothing interleaves here, because the cache holds a lock while it loads. */
  @Override
  public Version read(Key key) {
    answerOrThrow();
    return disk.read(key);
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    timeline.interleave();
    answerOrThrow();
    List<Version> found = disk.scan(range, limit);
    timeline.interleave();
    return found;
  }

  @Override
  public BitSet commit(List<? extends StoreTransaction> batch, long applicationMillis) {
    timeline.interleave();
    crashIf(Fault.CRASH_BEFORE_WRITE);
    answerOrThrow();
    var refused = new BitSet();
    // Like RocksDB, a store that refuses nothing writes each key once.
    disk.write(accept(batch, refused), !faults.isPossible(Fault.REFUSAL), applicationMillis);
    timeline.pass(
        faults.strikes(Fault.SLOW_SYNC) ? dice.spread(syncNanos, Timeline.SECOND) : syncNanos);
    crashIf(Fault.CRASH_BEFORE_SYNC);
    failed |= faults.strikes(Fault.FAILURE_BEFORE_SYNC);
    throwIfFailed();
    disk.sync();
    crashIf(Fault.CRASH_AFTER_SYNC);
    timeline.interleave();
    throwIfFailed();
    return refused;
  }

  private List<StoreTransaction> accept(List<? extends StoreTransaction> batch, BitSet refused) {
    var accepted = new ArrayList<StoreTransaction>();
    var refusedSequences = new HashSet<Long>();
    var refusedStamps = new HashSet<Long>();
    for (int i = 0; i < batch.size(); i++) {
      StoreTransaction transaction = batch.get(i);
      if (transaction.reads().stream().anyMatch(read -> refusedStamps.contains(read.stamp()))
          || Arrays.stream(transaction.dependencies()).anyMatch(refusedSequences::contains)
          || faults.strikes(Fault.REFUSAL)) {
        refused.set(i);
        refusedSequences.add(transaction.sequence());
        transaction.writes().forEach(write -> refusedStamps.add(write.stamp()));
      } else {
        accepted.add(transaction);
      }
    }
    return accepted;
  }

  @Override
  public void discard(KeyRange range) {
    answerOrThrow();
    disk.discard(range);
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

  private void answerOrThrow() {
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
