package io.sgs.simulation.check;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.RoomOp;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An input is used at most once, for its sender's seat, and never after a later one. */
final class RoomInputRule implements Rule {
  private final Peers peers;
  private final Set<RoomOp.UseInput> used = new HashSet<>();

  /** By run and connection, since a player who moves may be in two rooms' ticks at once. */
  private final Map<List<Number>, Integer> lastSerials = new HashMap<>();

  RoomInputRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Ticked ticked) {
      for (RoomOp op : ticked.tick().ops()) {
        if (op instanceof RoomOp.UseInput input) {
          Integer last =
              lastSerials.put(List.of(ticked.tick().run(), input.connection()), input.serial());
          Breach.unless(
              used.add(input) && (last == null || last < input.serial()),
              "An input was used twice, or out of turn: %s.",
              input);
          Breach.unless(
              peers.get(input.connection()).player.equals(input.player()),
              "An input was used for another player: %s.",
              input);
        }
      }
    }
  }
}
