package io.sgs.engine.admin;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.sgs.engine.txn.Transaction;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;

/**
 * Counts attempts by the name that the game gave them, for a bounded number of names. Workers only
 * count. The admin port's event loop registers the meters, which takes locks. Thread-safe.
 */
final class NamedTransactions {
  enum Outcome {
    COMMITTED,
    RETRIED,
    ROLLED_BACK,
    FAILED
  }

  static final int MAX_NAMES = 256;

  /** No name that a game gives has this label, since brackets are replaced. */
  private static final String OTHER = "(other)";

  /**
   * JMX would take two names that differ only in such characters for one, and refuse the second.
   */
  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}_$./-]");

  private static final class Counts {
    final String label;
    final Map<Outcome, LongAdder> attempts = new EnumMap<>(Outcome.class);
    final LongAdder nanos = new LongAdder();

    Counts(String label) {
      this.label = label;
      for (Outcome outcome : Outcome.values()) {
        attempts.put(outcome, new LongAdder());
      }
    }
  }

  private final MeterRegistry registry;
  private final Map<String, Counts> byName = new ConcurrentHashMap<>();

  @GuardedBy("this")
  private final Map<String, Counts> byLabel = new HashMap<>();

  private final Queue<Counts> unregistered = new ConcurrentLinkedQueue<>();
  private final Counts other = new Counts(OTHER);

  NamedTransactions(MeterRegistry registry) {
    this.registry = registry;
    unregistered.add(other);
    registerNew();
  }

  /** Returns what reports call a transaction: its name, or else the class that it runs. */
  String labelOf(Transaction txn) {
    String name = txn.name();
    return name == null ? txn.code().getName() : countsOf(name).label;
  }

  void count(String name, Outcome outcome, long nanos) {
    Counts counts = countsOf(name);
    requireNonNull(counts.attempts.get(outcome)).increment();
    counts.nanos.add(nanos);
  }

  private Counts countsOf(String name) {
    Counts known = byName.get(name);
    if (known != null) {
      return known;
    }
    return byName.size() >= MAX_NAMES ? other : add(name);
  }

  private synchronized Counts add(String name) {
    Counts known = byName.get(name);
    if (known == null && byName.size() < MAX_NAMES) {
      known = labelled(name.isEmpty() ? "_" : UNSAFE.matcher(name).replaceAll("_"));
      byName.put(name, known);
    }
    return known == null ? other : known;
  }

  @GuardedBy("this")
  private Counts labelled(String label) {
    return byLabel.computeIfAbsent(
        label,
        absent -> {
          var counts = new Counts(label);
          unregistered.add(counts);
          return counts;
        });
  }

  /** Gives meters to the names that have appeared since the last call. */
  void registerNew() {
    for (Counts counts = unregistered.poll(); counts != null; counts = unregistered.poll()) {
      String label = counts.label;
      counts.attempts.forEach(
          (outcome, attempts) ->
              FunctionCounter.builder("sgs.named.attempts", attempts, LongAdder::sum)
                  .description("Attempts at transactions that the game has named")
                  .tags("name", label, "outcome", outcome.name().toLowerCase(Locale.ROOT))
                  .register(registry));
      FunctionCounter.builder("sgs.named.seconds", counts.nanos, nanos -> nanos.sum() / 1e9)
          .description("Time that game code has spent in those attempts")
          .tags("name", label)
          .register(registry);
    }
  }
}
