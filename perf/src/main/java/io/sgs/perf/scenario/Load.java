package io.sgs.perf.scenario;

import io.sgs.perf.generator.Shape;
import io.sgs.perf.script.Scripts;
import java.time.Duration;
import java.util.List;

/**
 * A scenario with its sizes settled.
 *
 * @param foreignGame whether the game is the user's, whose messages the harness does not know
 * @param duration of the measurement; in a search, of each step; in resume, of the calm before each
 *     kill
 * @param firstStep the clients that a search starts with
 * @param p99Limit the latency at which a search ends
 * @param players of the matches in failover
 * @param besideRate of each client beside the rooms; NaN stands for half of their peak
 */
public record Load(
    Scripts script,
    Shape shape,
    boolean foreignGame,
    Duration ramp,
    Duration warmUp,
    Duration duration,
    int firstStep,
    Duration p99Limit,
    double maxGrowthPercent,
    int kills,
    List<Failure> failures,
    int players,
    Beside beside,
    int besideClients,
    double besideRate,
    int reloads) {
  public Load with(Shape newShape) {
    return new Load(
        script,
        newShape,
        foreignGame,
        ramp,
        warmUp,
        duration,
        firstStep,
        p99Limit,
        maxGrowthPercent,
        kills,
        failures,
        players,
        beside,
        besideClients,
        besideRate,
        reloads);
  }

  int clients() {
    return shape.clients();
  }
}
