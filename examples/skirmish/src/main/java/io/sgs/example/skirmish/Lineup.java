package io.sgs.example.skirmish;

import io.sgs.tables.Table;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * What the world knows of a running match.
 *
 * @param match the id of its room
 * @param ranked whether its outcome counts, which that of a private match does not
 * @param joinable whether its empty seats are offered to the queue
 * @param teams the team, 0 or 1, of everyone who has had a seat in it, even if they have left
 */
record Lineup(long match, boolean ranked, boolean joinable, Map<String, Integer> teams)
    implements Serializable {
  static final Table<Lineup> LINEUPS = Table.of("lineups", Lineup.class, "match");

  Lineup with(String player, int team) {
    var more = new HashMap<>(teams);
    more.put(player, team);
    return new Lineup(match, ranked, joinable, more);
  }

  Lineup closedToNewcomers() {
    return new Lineup(match, ranked, false, teams);
  }

  boolean isOn(String player, int team) {
    return teams.getOrDefault(player, -1) == team;
  }
}
