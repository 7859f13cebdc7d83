package io.sgs.perf.scenario;

import io.sgs.engine.admin.RoomList.Row;
import io.sgs.perf.server.RoomGauges;
import io.sgs.perf.trial.Unit;
import java.util.Optional;

/**
 * How a server's rooms failed to keep their pace.
 *
 * @param seen the evidence, as a clause
 */
record SlowTicks(Limit limit, String seen) {
  /**
   * A late room skips ticks, so it is never more than three periods late. A faster room than this
   * could never pass the usual limit of 100 ms, so its limit shrinks with its period.
   */
  private static final double USUAL_TICKS_PER_SECOND = 20;

  /** Lateness is blamed on the busiest room if its ticks take over half of its period. */
  static Optional<SlowTicks> in(RoomGauges rooms, double limitMillis) {
    Row busiest = rooms.busiest();
    Row latest = rooms.latest();
    if (busiest == null || latest == null) {
      return Optional.empty();
    }
    double busyShare = busiest.tickMicros() * busiest.ticksPerSecond() / 1e6;
    double allowedMillis =
        limitMillis * Math.min(1, USUAL_TICKS_PER_SECOND / latest.ticksPerSecond());
    boolean late = latest.latenessMicros() / 1e3 > allowedMillis;
    if (busyShare > 1 || (late && busyShare > 0.5)) {
      return Optional.of(
          new SlowTicks(
              Limit.TICK_TIME,
              "a tick of %s (%s seats, %s entities) took %s on average, and is due every %s"
                  .formatted(
                      busiest.type(),
                      Unit.COUNT.format(busiest.seats()),
                      Unit.COUNT.format(busiest.entities()),
                      Unit.MILLISECONDS.format(busiest.tickMicros() / 1e3),
                      Unit.MILLISECONDS.format(1e3 / busiest.ticksPerSecond()))));
    } else if (late) {
      return Optional.of(
          new SlowTicks(
              Limit.LATE_TICKS,
              "a tick of %s started %s late, and %s is allowed (--p99)"
                  .formatted(
                      latest.type(),
                      Unit.MILLISECONDS.format(latest.latenessMicros() / 1e3),
                      Unit.MILLISECONDS.format(allowedMillis))));
    }
    return Optional.empty();
  }
}
