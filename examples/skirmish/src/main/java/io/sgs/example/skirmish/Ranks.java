package io.sgs.example.skirmish;

import io.sgs.accounts.Accounts;
import io.sgs.app.ClientSession;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Schedule;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import io.sgs.records.Request;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The week's leaderboard, which sums the scores of each player's teams. */
final class Ranks {
  /** The gold for the first, the second and the third of a week. */
  static final List<Integer> PRIZES = List.of(100, 50, 25);

  static final Leaderboard WEEKLY =
      Leaderboard.of("weekly", Leaderboard.Scoring.SUM)
          .resetting(
              Schedule.weekly(DayOfWeek.MONDAY, LocalTime.MIDNIGHT, ZoneOffset.UTC),
              Ranks::payPrizes)
          .keepingSeasons(4);

  /** Asks for the top ten, and the player's own place. */
  record GetRanks() implements Request<Week> {}

  record Week(List<Place> top, @Nullable Place mine, List<Integer> prizes, @Nullable Instant end) {}

  record Place(int rank, String name, long score) {
    static Place of(Standing standing) {
      String name = Accounts.get().displayName(standing.player());
      return new Place(standing.rank(), name, standing.score());
    }
  }

  private Ranks() {}

  static Week get(ClientSession session, GetRanks request) {
    Season week = WEEKLY.current();
    Standing mine = week.standingOf(session.getName());
    List<Place> top = week.top(10).stream().map(Place::of).toList();
    return new Week(top, mine == null ? null : Place.of(mine), PRIZES, week.end());
  }

  private static void payPrizes(Season week) {
    for (Standing winner : week.top(PRIZES.size())) {
      Profile.addGold(winner.player(), PRIZES.get(winner.rank() - 1));
    }
  }
}
