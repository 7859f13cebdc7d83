package io.sgs.engine.admin;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Measures how long a piece of work waits for each event loop. */
final class LoopLag {
  private static final class Probe {
    final Executor loop;
    long sentNanos; // Only the probing thread uses this.
    volatile boolean waiting;

    Probe(Executor loop) {
      this.loop = loop;
    }
  }

  private final List<Probe> probes = new ArrayList<>();
  private final Timer lag;

  LoopLag(Iterable<? extends Executor> loops, MeterRegistry registry) {
    loops.forEach(loop -> probes.add(new Probe(loop)));
    lag =
        Timer.builder("sgs.loop.lag").description("The wait for an event loop").register(registry);
  }

  /**
   * Probes each loop. A loop that is stuck gets no second probe, and is reported by the age of its
   * first.
   */
  void probe() {
    for (Probe probe : probes) {
      long now = System.nanoTime();
      if (probe.waiting) {
        lag.record(now - probe.sentNanos, TimeUnit.NANOSECONDS);
        continue;
      }
      probe.sentNanos = now;
      probe.waiting = true;
      probe.loop.execute(
          () -> {
            probe.waiting = false;
            lag.record(System.nanoTime() - now, TimeUnit.NANOSECONDS);
          });
    }
  }
}
