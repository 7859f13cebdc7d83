package io.sgs.simulation.history;

import java.util.List;

/**
 * One run of game code. Its operations are added as they return.
 *
 * @param build names the build that it ran on. Each boot and each reload makes a new one.
 * @param millis when it began, on a monotonic clock that runs on while the server is down
 * @param latestWallMillis the highest that the wall clock had read by then
 */
public record Attempt(
    long id, Cause cause, int build, long millis, long latestWallMillis, List<Op> ops) {
  @Override
  public String toString() {
    return "#%d of build %d at %d ms: %s %s".formatted(id, build, millis, cause, ops);
  }
}
