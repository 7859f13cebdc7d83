package io.sgs.engine.admin;

import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the listeners, tasks and jobs' callbacks that take longest, by class or name. Thread-safe.
 */
final class SlowTasks {
  /** Game code that takes this long is recorded whether or not it is in the sample. */
  static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private static final int ROWS = 20;

  /**
   * One class, or one name that the game gives its transactions.
   *
   * @param player whom the slowest run was for
   * @param meanSeconds null if no run was in the sample
   */
  record Row(
      String className,
      double slowestSeconds,
      String player,
      long slowRuns,
      @Nullable Double meanSeconds) {}

  private static final class Runs implements HeavyHitters.Score<Runs> {
    long slowestNanos;
    Owner owner = Owner.SYSTEM;
    long slow;
    long samples;
    long sampledNanos;

    @Override
    public long weight() {
      return slowestNanos;
    }

    @Override
    public void add(Runs other) {
      if (other.slowestNanos > slowestNanos) {
        slowestNanos = other.slowestNanos;
        owner = other.owner;
      }
      slow += other.slow;
      samples += other.samples;
      sampledNanos += other.sampledNanos;
    }
  }

  private final HeavyHitters<String, Runs> runs = new HeavyHitters<>(Runs::new, System::nanoTime);

  void ran(Transaction txn, String label, long nanos, boolean sampled) {
    if (txn.limitNanos() == Transaction.NO_LIMIT) {
      return; // The boot and migrations are meant to be long.
    }
    runs.update(
        label,
        sum -> {
          if (nanos > sum.slowestNanos) {
            sum.slowestNanos = nanos;
            sum.owner = txn.origin().owner();
          }
          sum.slow += nanos >= SLOW_NANOS ? 1 : 0;
          if (sampled) {
            sum.samples++;
            sum.sampledNanos += nanos;
          }
        });
  }

  List<Row> report() {
    return runs.top(ROWS).stream().map(top -> row(top.getKey(), top.getValue())).toList();
  }

  private static Row row(String label, Runs sum) {
    Double mean = sum.samples == 0 ? null : sum.sampledNanos / 1e9 / sum.samples;
    return new Row(label, sum.slowestNanos / 1e9, sum.owner.name(), sum.slow, mean);
  }
}
