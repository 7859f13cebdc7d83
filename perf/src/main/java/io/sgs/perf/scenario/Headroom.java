package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** How many more clients a search may add before it would overrun a limit. */
record Headroom(Limit limit, long clients) {
  private static final int SPARE_FILES = 30;

  /** A heap fuller than this leaves its collector no room to work. */
  private static final double USABLE_MEMORY = 0.9;

  /** The open files of the generator and, where they are known, of the server. */
  static List<Headroom> inFiles(Trial trial, Crowd crowd, int clients) {
    List<Headroom> all = new ArrayList<>();
    long reserved = (long) SPARE_FILES + trial.rig().sharedConnections();
    Gauges now = trial.gauges();
    if (now != null && now.files() >= 0 && !trial.rig().isInProcess()) {
      long files = now.fileLimit() - now.files() - reserved;
      all.add(new Headroom(Limit.OPEN_FILES, files < SPARE_FILES ? 0 : files));
    }
    all.add(new Headroom(Limit.GENERATOR_FILES, crowd.get(Count.SOCKET_ROOM) - reserved - clients));
    return all;
  }

  /** The heap and direct memory, given what was live with no clients and with {@code clients}. */
  static List<Headroom> inMemory(Gauges empty, Gauges full, int clients) {
    return List.of(
        new Headroom(Limit.HEAP, fitting(empty, full, clients, Gauges::heap, full.heapLimit())),
        new Headroom(
            Limit.DIRECT_MEMORY,
            fitting(empty, full, clients, Gauges::direct, full.directLimit())));
  }

  /** Offers half of what seems to fit, until that is under 1% of the clients. */
  private static long fitting(
      Gauges empty, Gauges full, int clients, ToLongFunction<Gauges> used, long limitBytes) {
    double perClient =
        Math.max(1.0, (double) (used.applyAsLong(full) - used.applyAsLong(empty)) / clients);
    long half = (long) ((USABLE_MEMORY * limitBytes - used.applyAsLong(full)) / perClient / 2);
    return half < clients / 100 ? 0 : half;
  }
}
