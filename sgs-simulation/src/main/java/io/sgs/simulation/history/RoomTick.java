package io.sgs.simulation.history;

import java.util.List;

/**
 * One tick of a room. Its operations are added as they happen.
 *
 * @param run names the copy of the room in memory. Each load makes a new one, and a reload does
 *     not.
 * @param previousRun the run that made the tick before this one, or 0 for the room's first tick
 * @param copiedFor the build into which a reload last copied this run, or 0 if none has
 */
public record RoomTick(
    long room, long run, long number, long previousRun, int copiedFor, List<RoomOp> ops) {
  @Override
  public String toString() {
    return "room %d, run %d, tick %d: %s".formatted(room, run, number, ops);
  }
}
