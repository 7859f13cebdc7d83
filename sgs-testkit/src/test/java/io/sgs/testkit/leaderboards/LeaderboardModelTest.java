package io.sgs.testkit.leaderboards;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Leaderboard.Scoring;
import io.sgs.leaderboards.Schedule;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import io.sgs.testkit.TestServer;
import io.sgs.testkit.leaderboards.RankedGame.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A board agrees with a sorted list, through splits, merges, reruns, resets and crashes. */
class LeaderboardModelTest {
  private static final int KEPT = 2;
  private static final int PLAYERS = 2500;

  @RegisterExtension final TestServer server = TestServer.of(RankedGame.class);

  private record Score(String player, long score, long reached) {}

  private final List<Map<String, Score>> seasons = new ArrayList<>(List.of(new HashMap<>()));
  private final List<Reward> rewards = new ArrayList<>();
  private long submits;
  private Scoring scoring = Scoring.LATEST;
  private boolean lowestFirst;
  private Random random = new Random(0);
  private Leaderboard board = Leaderboard.of("deep", scoring);

  @ParameterizedTest
  @CsvSource({"1, BEST, false, 20", "2, LATEST, true, 100000", "3, SUM, false, 3"})
  void boardAgreesWithItsModel(long seed, Scoring scoring, boolean lowestFirst, int spread) {
    this.scoring = scoring;
    this.lowestFirst = lowestFirst;
    random = new Random(seed);
    Leaderboard rules =
        Leaderboard.of("model", scoring)
            .resetting(Schedule.daily(LocalTime.MIDNIGHT, ZoneOffset.UTC), RankedGame::reward)
            .keepingSeasons(KEPT);
    board = RankedGame.deploy(server, lowestFirst ? rules.lowestFirst() : rules);
    server.rerunningTransactions().start();
    long emptyCount = objectCountOnceAllKeptSeasonsAreEmpty();

    for (int step = 0; step < 40; step++) {
      switch (random.nextInt(12)) {
        case 0 -> runThroughMidnight();
        case 1 -> pass(Duration.ofHours(random.nextLong(3) * random.nextInt(40)), true);
        case 2 -> submitAndRollBack();
        case 3, 4 -> removeNeighbours(random.nextInt(PLAYERS / 2));
        default -> submit(random.ints(1 << random.nextInt(12), 0, PLAYERS), spread);
      }
      check(seasons.size());
      check(1 + random.nextInt(seasons.size()));
    }

    assertThat(objectCountOnceAllKeptSeasonsAreEmpty()).isEqualTo(emptyCount);
  }

  private long objectCountOnceAllKeptSeasonsAreEmpty() {
    for (int i = 0; i <= KEPT; i++) {
      runThroughMidnight();
    }
    server.advance(Duration.ofHours(2));
    return server.objectCount();
  }

  /** Most of the day passes in an outage, which costs the kit no time. */
  private void runThroughMidnight() {
    Instant midnight = server.now().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1));
    pass(Duration.between(server.now(), midnight).minusMillis(1), true);
    pass(Duration.ofMinutes(random.nextInt(1, 40)), false);
  }

  @Test
  void treeOfFourLevelsGrowsAndShrinksToNothing() {
    server.run(() -> board.submit("first", 0));
    server.run(() -> board.remove("first"));
    long emptyCount = server.objectCount();

    // Equal scores fill leaves and branches by half, so this many need three levels of branches.
    submit(IntStream.range(0, 18_000), 1);
    check(1);
    submit(random.ints(3000, 0, 18_000), 50);
    while (!seasons.get(0).isEmpty()) {
      check(1);
      removeNeighbours(4500);
    }
    assertThat(server.objectCount()).isEqualTo(emptyCount);
  }

  private void submit(IntStream players, int spread) {
    List<Score> batch =
        players
            .mapToObj(n -> new Score("p" + n, random.nextInt(spread) - spread / 3, submits++))
            .toList();
    server.run(() -> batch.forEach(each -> board.submit(each.player(), each.score())));
    batch.forEach(each -> current().merge(each.player(), each, this::combine));
  }

  private Score combine(Score old, Score given) {
    long score =
        switch (scoring) {
          case BEST -> order().compare(given, old) < 0 ? given.score() : old.score();
          case LATEST -> given.score();
          case SUM -> old.score() + given.score();
        };
    return score == old.score() ? old : new Score(old.player(), score, given.reached());
  }

  private void submitAndRollBack() {
    assertThatThrownBy(
            () ->
                server.run(
                    () -> {
                      IntStream.range(0, 100).forEach(n -> board.submit("p" + n, n));
                      throw new UnsupportedOperationException("changed my mind");
                    }))
        .hasStackTraceContaining("changed my mind");
  }

  /** Emptying one part of the tree has its nodes merge with full neighbours too. */
  private void removeNeighbours(int count) {
    List<Standing> all = ranked(current());
    int first = random.nextInt(Math.max(1, all.size() - count));
    List<String> players = all.stream().skip(first).limit(count).map(Standing::player).toList();
    server.run(() -> players.forEach(board::remove));
    seasons.forEach(season -> players.forEach(season::remove));
  }

  private void pass(Duration time, boolean crashed) {
    long firstDay = day(server.now());
    if (crashed) {
      server.crash();
    }
    server.advance(time);
    if (crashed) {
      server.start();
    }
    long ends = day(server.now()) - firstDay;
    for (int i = 0; i < (crashed ? Math.min(1, ends) : ends); i++) {
      List<Standing> all = ranked(current());
      rewards.add(new Reward(seasons.size(), all.size(), slice(all, 0, 3)));
      seasons.add(new HashMap<>());
    }
    assertThat(server.call(RankedGame::rewards)).isEqualTo(rewards);
  }

  private void check(int number) {
    if (number < seasons.size() - KEPT) {
      assertThat(server.call(() -> board.season(number) == null)).isTrue();
      return;
    }
    List<Standing> all = ranked(seasons.get(number - 1));
    int[] samples = all.isEmpty() ? new int[0] : random.ints(10, 0, all.size()).toArray();
    server.run(
        () -> {
          Season season = requireNonNull(board.season(number));
          assertThat(board.current().number()).isEqualTo(seasons.size());
          assertThat(season.size()).isEqualTo(all.size());
          assertThat(season.at(all.size() + 1)).isNull();
          for (int i = 0; i < all.size(); i += 999) {
            assertThat(season.range(i + 1, 999)).isEqualTo(slice(all, i, i + 999));
          }
          for (int i : samples) {
            Standing own = all.get(i);
            assertThat(season.standingOf(own.player())).isEqualTo(own);
            assertThat(season.at(i + 1)).isEqualTo(own);
            assertThat(season.around(own.player(), 40)).isEqualTo(slice(all, i - 40, i + 41));
          }
        });
  }

  private Map<String, Score> current() {
    return seasons.get(seasons.size() - 1);
  }

  private Comparator<Score> order() {
    Comparator<Score> byScore = Comparator.comparingLong(Score::score);
    return (lowestFirst ? byScore : byScore.reversed()).thenComparingLong(Score::reached);
  }

  private List<Standing> ranked(Map<String, Score> season) {
    List<Standing> all = new ArrayList<>();
    for (Score each : season.values().stream().sorted(order()).toList()) {
      all.add(new Standing(all.size() + 1, each.player(), each.score()));
    }
    return all;
  }

  private static List<Standing> slice(List<Standing> all, int from, int to) {
    return all.subList(Math.max(0, from), Math.min(all.size(), to));
  }

  private static long day(Instant instant) {
    return ChronoUnit.DAYS.between(Instant.EPOCH, instant);
  }
}
