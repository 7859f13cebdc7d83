package io.sgs.testkit.leaderboards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Leaderboard.Scoring;
import io.sgs.leaderboards.Schedule;
import io.sgs.leaderboards.Standing;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.testkit.TestServer;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Scores and ranks in one season, in a game that speaks in records. */
class LeaderboardTest {
  private static final long MAX_SCORE = (1L << 53) - 1;
  private static final Schedule DAILY = Schedule.daily(LocalTime.NOON, ZoneOffset.UTC);
  private static final Leaderboard WINS =
      Leaderboard.of("wins", Scoring.SUM).resetting(DAILY, season -> {});

  public record Win(long points) implements Request<List<Standing>> {}

  public static final class Game extends RecordGame {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {
      api.include(WINS);
      api.answer(
          Win.class,
          (session, win) -> {
            WINS.submit(session.getName(), win.points());
            return WINS.current().around(session.getName(), 1);
          });
    }
  }

  @RegisterExtension final TestServer server = TestServer.of(Game.class).rerunningTransactions();

  private void assertFails(TestServer.Action transaction, String message) {
    assertThatThrownBy(() -> server.run(transaction)).hasStackTraceContaining(message);
  }

  @Test
  void whoeverReachedAScoreFirstRanksHigher() {
    var zoe = server.login("zoe");
    var ann = server.login("ann");
    ann.request(new Win(1));
    zoe.request(new Win(3));
    ann.request(new Win(2));

    assertThat(zoe.request(new Win(0)))
        .containsExactly(new Standing(1, "zoe", 3), new Standing(2, "ann", 3));
  }

  @Test
  void sumStopsAtTheLargestNumberThatAClientCanRead() {
    var ann = server.login("ann");
    ann.request(new Win(MAX_SCORE));

    assertThat(ann.request(new Win(MAX_SCORE))).containsExactly(new Standing(1, "ann", MAX_SCORE));
    assertFails(() -> WINS.submit("ann", Long.MIN_VALUE), "Use a coarser unit");
  }

  @Test
  void readingABoardThatHasNoScoresStoresNothing() {
    Leaderboard level = Leaderboard.of("level:7", Scoring.BEST);
    long before = server.objectCount();
    server.run(
        () -> {
          level.remove("ann");
          assertThat(level.current()).isEqualTo(level.season(1));
          assertThat(level.season(2)).isNull();
          assertThat(level.current().size()).isZero();
          assertThat(level.current().end()).isNull();
          assertThat(level.current().top(10)).isEmpty();
          assertThat(level.current().around("ann", 3)).isEmpty();
        });

    assertThat(server.objectCount()).isEqualTo(before);
  }

  @Test
  void anyTextIsAPlayer() {
    List<String> players = List.of("a/b", "1/a", "?", "\ud800", "\ud801", "雪", "x".repeat(1000));
    server.run(() -> players.forEach(player -> WINS.submit(player, 1)));
    server.restart();

    assertThat(server.call(() -> WINS.current().top(10)))
        .extracting(Standing::player)
        .isEqualTo(players);
  }

  @Test
  void mistakesNameTheirFix() {
    Leaderboard forgotten = Leaderboard.of("laps", Scoring.BEST).resetting(DAILY, season -> {});
    assertFails(() -> forgotten.submit("ann", 1), "Pass it to api.include");
    assertFails(() -> WINS.lowestFirst().submit("ann", 1), "Two leaderboards are named wins");
    assertFails(() -> WINS.submit("", 1), "1 to 1000 characters");
    assertFails(() -> WINS.current().top(1001), "from 0 to 1000");
    assertFails(() -> WINS.current().around("ann", -1), "from 0 to 500");
    assertFails(() -> WINS.current().at(0), "The best rank is 1");
    assertFails(() -> WINS.keepingSeasons(0), "Keep at least 1");
    assertFails(() -> Leaderboard.of("a/1", Scoring.SUM), "cannot name a leaderboard");
    assertFails(() -> Schedule.monthly(32, LocalTime.NOON, ZoneOffset.UTC), "from 1 to 31");

    Leaderboard level = Leaderboard.of("level", Scoring.BEST);
    server.run(() -> level.submit("ann", 1));
    assertFails(() -> level.lowestFirst().submit("ann", 1), "Keep that order, or use a new name");
  }
}
