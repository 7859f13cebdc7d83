package io.sgs.engine.admin;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.sgs.app.RollbackException;
import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.admin.NamedTransactions.Outcome;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * The part of the admin port that is on every transaction's path. An ordinary one costs a random
 * number, a striped counter and, if it writes, one look-up; a named one costs two more of each of
 * those. It allocates nothing and reads no clock. Only a sample, the slow and the aborted cost
 * more.
 */
final class Recorder implements Observer {
  private static final int ONE_SAMPLE_IN = 64;

  private record TimeRelease(Timer timer, long committedNanos) implements Effect {
    @Override
    public void apply() {
      timer.record(System.nanoTime() - committedNanos, TimeUnit.NANOSECONDS);
    }
  }

  private final LabelIds codes = new LabelIds();
  final Contention contention = new Contention(codes);
  final SlowTasks slowTasks = new SlowTasks();
  final NamedTransactions named;

  private final LongAdder messages;
  private final LongAdder tasks;
  private final LongAdder arrivals;
  private final LongAdder conflicts;
  private final LongAdder timeouts;
  private final LongAdder retryable;
  private final LongAdder failures;

  private final Timer runs;
  private final Timer commits;
  private final Timer syncs;

  Recorder(MeterRegistry registry) {
    named = new NamedTransactions(registry);
    String committed = "Transactions committed";
    messages = counter(registry, "sgs.transactions", committed, "kind", "message");
    tasks = counter(registry, "sgs.transactions", committed, "kind", "task");
    arrivals = counter(registry, "sgs.transactions", committed, "kind", "session");
    String retried = "Attempts that were aborted, to run again";
    conflicts = counter(registry, "sgs.retries", retried, "cause", "conflict");
    timeouts = counter(registry, "sgs.retries", retried, "cause", "timeout");
    retryable = counter(registry, "sgs.retries", retried, "cause", "exception");
    failures = counter(registry, "sgs.failures", "Transactions that threw for good");

    runs = timer(registry, "sgs.task.latency", "From an attempt's start to its commit; a sample");
    commits = timer(registry, "sgs.commit.latency", "From a commit until it is durable; a sample");
    syncs = timer(registry, "sgs.sync.latency", "The store's write and sync of one batch");
  }

  private static LongAdder counter(
      MeterRegistry registry, String name, String meaning, String... tags) {
    var count = new LongAdder();
    FunctionCounter.builder(name, count, LongAdder::sum)
        .description(meaning)
        .tags(tags)
        .register(registry);
    return count;
  }

  private static Timer timer(MeterRegistry registry, String name, String meaning) {
    return Timer.builder(name).description(meaning).register(registry);
  }

  @Override
  public void committing(Transaction txn) {
    List<Version> writes = txn.attempt().writes();
    if (!writes.isEmpty()) {
      char code = codes.numberOf(named.labelOf(txn));
      for (int i = 0; i < writes.size(); i++) {
        writes.get(i).writtenBy(code);
      }
    }
    if (ThreadLocalRandom.current().nextInt(ONE_SAMPLE_IN) == 0) {
      sample(txn);
    } else if (txn.checkedAgeNanos() >= SlowTasks.SLOW_NANOS) {
      slowTasks.ran(txn, named.labelOf(txn), txn.ageNanos(), false);
    }
  }

  private void sample(Transaction txn) {
    long tookNanos = txn.ageNanos();
    runs.record(tookNanos, TimeUnit.NANOSECONDS);
    slowTasks.ran(txn, named.labelOf(txn), tookNanos, true);
    txn.attempt().add(new TimeRelease(commits, System.nanoTime()));
  }

  @Override
  public void committed(Transaction txn, EventKind kind) {
    (kind == EventKind.MESSAGE ? messages : kind == EventKind.TASK ? tasks : arrivals).increment();
    String name = txn.name();
    if (name != null) {
      named.count(name, Outcome.COMMITTED, txn.checkedAgeNanos());
    }
  }

  @Override
  public void aborted(Transaction txn, Throwable failure) {
    Outcome outcome = Outcome.RETRIED;
    if (failure instanceof Conflict conflict) {
      conflicts.increment();
      contention.lost(txn, named.labelOf(txn), conflict.winners());
    } else if (failure instanceof TransactionTimeoutException) {
      timeouts.increment();
      slowTasks.ran(txn, named.labelOf(txn), txn.ageNanos(), false);
    } else if (failure instanceof RollbackException && failure.getCause() == null) {
      outcome = Outcome.ROLLED_BACK;
    } else if (RetryPolicy.isRetryable(failure)) {
      retryable.increment();
    } else {
      failures.increment();
      outcome = Outcome.FAILED;
    }
    String name = txn.name();
    if (name != null) {
      named.count(name, outcome, txn.ageNanos());
    }
  }

  @Override
  public void synced(long nanos) {
    syncs.record(nanos, TimeUnit.NANOSECONDS);
  }
}
