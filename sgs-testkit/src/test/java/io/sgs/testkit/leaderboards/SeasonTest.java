package io.sgs.testkit.leaderboards;

import static java.time.DayOfWeek.MONDAY;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Leaderboard.Scoring;
import io.sgs.leaderboards.Schedule;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import io.sgs.testkit.TestServer;
import io.sgs.testkit.leaderboards.RankedGame.Reward;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** When seasons end, and what follows. The kit starts on Tuesday, 1 January 2030, at 00:00 UTC. */
class SeasonTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
  private static final Duration DAY = Duration.ofDays(1);
  private static final Leaderboard ENDLESS = Leaderboard.of("wins", Scoring.SUM);
  private static final Schedule MIDNIGHT = Schedule.daily(LocalTime.MIDNIGHT, UTC);
  private static final Leaderboard DAILY = ENDLESS.resetting(MIDNIGHT, RankedGame::reward);
  private static final Reward ANN_WON = new Reward(1, 1, List.of(new Standing(1, "ann", 5)));

  @RegisterExtension
  final TestServer server = TestServer.of(RankedGame.class).rerunningTransactions();

  private Leaderboard board = RankedGame.deploy(server, DAILY);

  private void deploy(Leaderboard next, Duration outage) {
    server.crash();
    server.advance(outage);
    board = RankedGame.deploy(server, next);
    server.start();
  }

  private void assertEndsFollow(Schedule schedule, String from, String... ends) {
    board = RankedGame.deploy(server, ENDLESS.resetting(schedule, RankedGame::reward));
    server.startingAt(Instant.parse(from));
    for (String text : ends) {
      Instant end = Instant.parse(text);
      int before = rewards().size();
      deploy(board, Duration.between(server.now(), end).minusMillis(1));
      assertThat(server.call(() -> board.current().end())).isEqualTo(end);
      server.advance(Duration.ofMillis(1));
      assertThat(rewards()).hasSize(before + 1);
      assertThat(server.call(() -> board.current().start())).isEqualTo(end);
    }
  }

  private List<Reward> rewards() {
    return server.call(RankedGame::rewards);
  }

  @Test
  void weeklyResetKeepsItsLocalTime() {
    assertEndsFollow(
        Schedule.weekly(MONDAY, LocalTime.of(4, 0), PARIS),
        "2030-03-24T00:00:00Z",
        "2030-03-25T03:00:00Z",
        "2030-04-01T02:00:00Z");
  }

  @Test
  void skippedTimeComesAnHourLater() {
    assertEndsFollow(
        Schedule.daily(LocalTime.of(2, 30), PARIS),
        "2030-03-30T12:00:00Z",
        "2030-03-31T01:30:00Z",
        "2030-04-01T00:30:00Z");
  }

  @Test
  void repeatedTimeCountsOnce() {
    assertEndsFollow(
        Schedule.daily(LocalTime.of(2, 30), PARIS),
        "2030-10-26T12:00:00Z",
        "2030-10-27T00:30:00Z",
        "2030-10-28T01:30:00Z");
  }

  @Test
  void shortMonthUsesItsLastDay() {
    assertEndsFollow(
        Schedule.monthly(31, LocalTime.NOON, UTC),
        "2030-02-27T00:00:00Z",
        "2030-02-28T12:00:00Z",
        "2030-03-31T12:00:00Z");
  }

  @Test
  void outageOverSeveralEndsEndsOneSeason() {
    server.run(() -> board.submit("ann", 5));
    deploy(DAILY, Duration.ofHours(100));

    assertThat(rewards()).containsExactly(ANN_WON);
    assertThat(server.call(() -> requireNonNull(board.season(1)).end()))
        .isEqualTo("2030-01-02T00:00:00Z");
    assertThat(server.call(() -> board.current().start())).isEqualTo("2030-01-05T00:00:00Z");
  }

  private record LateSubmit() implements Task, Serializable {
    @Override
    public void run() {
      DAILY.submit("bob", 9);
    }
  }

  @Test
  void submitAtTheEndGoesToTheNewSeasonThoughItRunsBeforeTheReset() {
    // This task is older than the reset's, which is due at the same instant, so it runs first.
    RankedGame.deploy(server, ENDLESS);
    Instant end = server.now().plus(DAY);
    server.run(() -> AppContext.getTaskManager().scheduleTaskAt(new LateSubmit(), end));
    deploy(DAILY, Duration.ZERO);
    server.run(() -> board.submit("ann", 5));
    server.advance(DAY);

    assertThat(rewards()).containsExactly(ANN_WON);
    assertThat(server.call(() -> board.current().top(5)))
        .containsExactly(new Standing(1, "bob", 9));
  }

  @Test
  void callbackThatThrowsStopsNoReset() {
    Leaderboard failing =
        ENDLESS.resetting(
            MIDNIGHT,
            season -> {
              RankedGame.reward(season);
              if (season.number() == 1) {
                throw new IllegalStateException("out of prizes");
              }
            });
    board = RankedGame.deploy(server, failing);
    server.run(() -> board.submit("ann", 5));
    assertThatThrownBy(() -> server.advance(DAY)).hasStackTraceContaining("out of prizes");
    server.advance(DAY);

    assertThat(rewards()).extracting(Reward::season).containsExactly(2);
    assertThat(server.call(() -> requireNonNull(board.season(1)).size())).isEqualTo(1);
  }

  @Test
  void newScheduleMovesTheEndAndNewOrderWaitsForTheNextSeason() {
    server.run(() -> board.submit("ann", 5));
    deploy(
        Leaderboard.of("wins", Scoring.BEST)
            .lowestFirst()
            .resetting(Schedule.weekly(MONDAY, LocalTime.MIDNIGHT, UTC), RankedGame::reward),
        Duration.ZERO);
    TestServer.Action play = () -> List.of(1, 3).forEach(score -> board.submit("ann", score));
    server.run(play);
    server.advance(DAY);
    deploy(board, Duration.ofDays(5).minusMillis(1));
    assertThat(rewards()).isEmpty();
    server.advance(Duration.ofMillis(1));
    server.run(play);

    assertThat(rewards()).containsExactly(ANN_WON);
    assertThat(server.call(() -> board.current().at(1))).isEqualTo(new Standing(1, "ann", 1));
  }

  @Test
  void buildWithNoScheduleLetsTheSeasonRunOn() {
    server.run(() -> board.submit("ann", 5));
    deploy(ENDLESS, DAY.multipliedBy(2));
    assertThat(server.call(() -> board.current().size())).isEqualTo(1);
    assertThat(server.call(() -> board.current().end() == null)).isTrue();

    deploy(DAILY, Duration.ZERO);
    assertThat(rewards()).containsExactly(ANN_WON);
  }

  @Test
  void seasonThatIsNoLongerKeptCanBeReadForAnHour() {
    board = RankedGame.deploy(server, DAILY.keepingSeasons(1));
    Season first = server.call(board::current);
    server.run(() -> board.submit("ann", 5));
    deploy(board, DAY);
    deploy(board, DAY.multipliedBy(7));
    server.advance(Duration.ofMinutes(59));
    assertThat(server.call(() -> board.season(1) == null)).isTrue();
    assertThat(server.call(first::size)).isEqualTo(1);

    server.advance(Duration.ofMinutes(1));
    assertThatThrownBy(() -> server.call(first::size)).hasStackTraceContaining("no longer kept");
  }
}
