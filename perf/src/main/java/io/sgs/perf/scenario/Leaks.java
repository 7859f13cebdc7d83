package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import org.jspecify.annotations.Nullable;

/** Checks that a steady load leaves a warm server as it found it. */
final class Leaks {
  private Leaks() {}

  /** Fails if live memory has grown by too much since {@code warm} was read. */
  static void check(Trial trial, Load load, @Nullable Gauges warm) {
    Gauges end = trial.live();
    if (warm == null || end == null) {
      trial.findings().note("A server given by --target cannot be checked for leaks.");
      return;
    }
    double percent = 100.0 * (end.heapAndDirect() - warm.heapAndDirect()) / warm.heapAndDirect();
    trial.findings().add("live heap and direct", (double) end.heapAndDirect(), Unit.BYTES);
    trial.findings().add("growth after warm-up", percent, Unit.PERCENT);
    trial.findings().add("growth of heap", (double) (end.heap() - warm.heap()), Unit.BYTES);
    trial.findings().add("growth of direct", (double) (end.direct() - warm.direct()), Unit.BYTES);
    if (percent > limitPercent(load)) {
      throw new LoadFailure(
          "Live heap and direct memory grew by %s after warm-up, over the limit of %s (--max-growth): the heap by %s, direct memory by %s."
              .formatted(
                  Unit.PERCENT.format(percent),
                  Unit.PERCENT.format(limitPercent(load)),
                  Unit.BYTES.format((double) (end.heap() - warm.heap())),
                  Unit.BYTES.format((double) (end.direct() - warm.direct()))));
    }
  }

  static void checkMetaspace(Trial trial, Load load, long warmBytes) {
    long bytes = requireNonNull(trial.rig().server()).readFootprint().metaspaceBytes();
    double percent = 100.0 * (bytes - warmBytes) / warmBytes;
    trial.findings().add("metaspace", (double) bytes, Unit.BYTES);
    trial.findings().add("growth of metaspace", percent, Unit.PERCENT);
    if (percent > limitPercent(load)) {
      throw new LoadFailure(
          "Metaspace grew by %s after warm-up, over the limit of %s (--max-growth)."
              .formatted(Unit.PERCENT.format(percent), Unit.PERCENT.format(limitPercent(load))));
    }
  }

  private static double limitPercent(Load load) {
    return requireNonNullElse(load.options().maxGrowthPercent, 2.0);
  }
}
