package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.script.AuditClient;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Trial;
import java.time.Duration;
import java.util.function.Supplier;

/** Reads every balance before and after a load. A leaderboard's scores count as gold. */
final class Audit {
  private record Books(long gold, long ledger) {}

  private Audit() {}

  /** Audits a steady load. {@code checked} is what the report calls the balances. */
  static void play(Trial trial, Load load, String checked) {
    around(
        trial,
        load,
        checked,
        () -> {
          var steady = new Steady(trial, load);
          steady.measure();
          return steady.crowd();
        });
  }

  /** {@code transfers} returns the crowd that made them, once it has all its answers. */
  static void around(Trial trial, Load load, String checked, Supplier<Crowd> transfers) {
    trial.phase("audit");
    Crowd auditor =
        trial.sideCrowd(load.isTyped() ? AuditClient.Typed.class : AuditClient.class, load.shape());
    trial.logIn(auditor, Order.Kind.GROW, 1, Duration.ZERO);
    Books before = read(trial, auditor);
    Crowd customers = transfers.get();
    trial.phase("audit");
    Books after = read(trial, auditor);
    if (after.gold() != before.gold() + customers.get(Count.GOLD)) {
      throw new LoadFailure(
          "The audit failed: the accounts held %d gold, and now hold %d."
              .formatted(before.gold(), after.gold()));
    }
    if (after.ledger() - before.ledger() != customers.get(Count.LEDGER)) {
      throw new LoadFailure(
          "The audit failed: the balances are not what the acknowledged transfers add up to.");
    }
    trial
        .findings()
        .note("The audit found all %d %s right.".formatted(load.shape().accounts(), checked));
  }

  private static Books read(Trial trial, Crowd auditor) {
    trial.await(() -> auditor.get(Count.ONLINE) == 1, () -> 0, () -> "The auditor has no link.");
    long gold = auditor.get(Count.GOLD);
    long ledger = auditor.get(Count.LEDGER);
    auditor.start();
    trial.settle(auditor);
    return new Books(auditor.get(Count.GOLD) - gold, auditor.get(Count.LEDGER) - ledger);
  }
}
