package io.sgs.matchmaking;

import java.io.Serializable;
import java.util.List;

/**
 * The players that a queue has brought together.
 *
 * @param teams in the order of the queue's team sizes
 * @param isPrivate whether it came from {@link MatchQueue#startPrivate}
 */
public record Match<T extends Record & Serializable>(List<Team<T>> teams, boolean isPrivate)
    implements Serializable {
  /**
   * One side of a match.
   *
   * @param emptySeats zero, unless the match is short or private
   */
  public record Team<T extends Record & Serializable>(List<Ticket<T>> tickets, int emptySeats)
      implements Serializable {
    /** The players of all its tickets. */
    public List<String> players() {
      return tickets.stream().flatMap(ticket -> ticket.players().stream()).toList();
    }
  }

  /** The players of all teams. */
  public List<String> players() {
    return teams.stream().flatMap(team -> team.players().stream()).toList();
  }
}
