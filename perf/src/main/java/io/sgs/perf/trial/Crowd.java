package io.sgs.perf.trial;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Generator;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Tally;
import java.util.ArrayList;
import java.util.List;

/** Clients that follow one script, on however many generators. */
public final class Crowd {
  private final List<Generator> generators = new ArrayList<>();
  private Tally latest = new Tally();

  Crowd() {}

  void add(Generator generator) {
    generators.add(generator);
  }

  public void obey(Order order) {
    generators.forEach(generator -> generator.obey(order));
  }

  public void start() {
    obey(Order.of(Order.Kind.START));
  }

  /** As of the trial's last poll. */
  public long get(Count count) {
    return latest.get(count);
  }

  /** The first few faults that the last poll brought. */
  public List<String> faults() {
    return latest.faults();
  }

  Tally latest() {
    return latest;
  }

  void poll() {
    var merged = new Tally();
    generators.forEach(generator -> merged.merge(generator.poll()));
    latest = merged;
  }

  void close() {
    generators.forEach(Generator::close);
  }
}
