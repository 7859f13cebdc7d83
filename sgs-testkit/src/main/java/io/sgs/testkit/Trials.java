package io.sgs.testkit;

import com.google.common.collect.MapMaker;
import io.sgs.app.TransactionConflictException;
import io.sgs.engine.txn.Origin;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.txn.Transaction;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Does to every transaction, repeatably, what a busy server does to some. */
final class Trials implements TestHooks {
  private static final int CONTINUES_PER_TRANSACTION = 100;

  private final boolean reruns;
  private final SplittableRandom seeds;
  private final Map<Origin, Boolean> aborted = new MapMaker().weakKeys().makeMap();

  /** A rerun draws the same numbers, so a seeded test has one outcome in both modes. */
  private final Map<Origin, Long> eventSeeds = new MapMaker().weakKeys().makeMap();

  private @Nullable Transaction asking;
  private int continues;

  Trials(Setup setup) {
    this.reruns = setup.reruns();
    this.seeds = new SplittableRandom(setup.seed());
  }

  @Override
  public void beforeCommit(Transaction txn) {
    if (reruns && aborted.put(txn.origin(), true) == null) {
      throw new TransactionConflictException("The test kit runs every transaction twice.");
    }
    aborted.remove(txn.origin());
    eventSeeds.remove(txn.origin());
  }

  @Override
  public boolean allowsMoreWork(Transaction txn) {
    if (txn != asking) {
      asking = txn;
      continues = 0;
    }
    return continues++ < CONTINUES_PER_TRANSACTION;
  }

  @Override
  public RandomGenerator randomFor(Transaction txn) {
    return new SplittableRandom(
        eventSeeds.computeIfAbsent(txn.origin(), first -> seeds.nextLong()));
  }
}
