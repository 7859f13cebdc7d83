package io.sgs.simulation.history;

import java.util.List;

/**
 * One run of game code. Its operations are added as they return.
 *
 * @param millis when it began, on a monotonic clock that runs on while the server is down
 * @param latestWallMillis the highest that the wall clock had read by then
 */
public record Attempt(long id, Cause cause, long millis, long latestWallMillis, List<Op> ops) {
  @Override
  public String toString() {
    return "#%d at %d ms: %s %s".formatted(id, millis, cause, ops);
  }
}
