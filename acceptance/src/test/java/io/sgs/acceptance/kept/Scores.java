package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Schedule;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import java.io.Serializable;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** The fair's leaderboards. Season 1 of darts is due to be dropped, 2 is past, and 3 is running. */
final class Scores {
  static final Leaderboard DARTS =
      Leaderboard.of("darts", Leaderboard.Scoring.SUM)
          .resetting(
              Schedule.daily(LocalTime.MIDNIGHT, ZoneOffset.UTC),
              season -> Museum.announce("season " + season.number() + " ended"))
          .keepingSeasons(1);

  static final Leaderboard LAPS = Leaderboard.of("laps", Leaderboard.Scoring.BEST).lowestFirst();

  /** These fill more leaves than one branch holds, so the tree has branches below its root. */
  private static final int PLAYERS = 600;

  /** What a game may keep of a board. */
  record Trophy(Season season, Standing winner) implements ManagedObject, Serializable {}

  private Scores() {}

  static void playSeason(int number) {
    DARTS.submit("winner " + number, 20);
    DARTS.submit("loser " + number, -1);
    assertThat(DARTS.current().number()).isEqualTo(number);
  }

  static void store() {
    standings().forEach(each -> DARTS.submit(each.player(), each.score()));
    LAPS.submit("slow", 90);
    LAPS.submit("fast", 60);
    Season past = DARTS.season(2);
    AppContext.getDataManager().setBinding("trophy", new Trophy(past, past.at(1)));
  }

  /** Every three players have the same score, so their order is that of their submits. */
  private static List<Standing> standings() {
    return IntStream.range(0, PLAYERS)
        .mapToObj(i -> new Standing(i + 1, "thrower " + i, 1000 - i / 3))
        .toList();
  }

  static void check() {
    Season running = DARTS.current();
    assertThat(running.number()).isEqualTo(3);
    assertThat(running.start()).isEqualTo("2030-01-03T00:00:00Z");
    assertThat(running.end()).isEqualTo("2030-01-04T00:00:00Z");
    assertThat(running.top(1000)).isEqualTo(standings());
    standings().forEach(each -> assertThat(running.standingOf(each.player())).isEqualTo(each));
    assertThat(DARTS.season(1)).isNull();
    var trophy = (Trophy) AppContext.getDataManager().getBinding("trophy");
    assertThat(trophy.winner).isEqualTo(new Standing(1, "winner 2", 20));
    assertThat(trophy.season.top(9)).containsExactly(trophy.winner, new Standing(2, "loser 2", -1));
    assertThat(LAPS.current().top(9))
        .containsExactly(new Standing(1, "fast", 60), new Standing(2, "slow", 90));
  }

  static void playOn() {
    DARTS.submit("thrower 599", 199);
    DARTS.submit("newcomer", 900);
    DARTS.remove("thrower 0");
    Season running = DARTS.current();
    assertThat(running.size()).isEqualTo(PLAYERS);
    assertThat(running.at(3)).isEqualTo(new Standing(3, "thrower 599", 1000));
    assertThat(running.standingOf("newcomer").rank()).isEqualTo(304);
  }
}
