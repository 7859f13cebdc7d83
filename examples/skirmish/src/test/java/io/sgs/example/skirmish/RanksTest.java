package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.AccountRequests.SetDisplayName;
import io.sgs.rooms.Rooms;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RanksTest extends ArenaFixture {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 20})
  void aMatchPaysOnceWheneverTheServerCrashesAroundItsEnd(int ticksBeforeTheCrash) {
    List<TestPlayer> four = List.of(play("ann"), play("bob"), play("cat"), play("dan"));
    TestPlayer winner = onTeam(four, Arena.ORANGE);
    TestPlayer loser = onTeam(four, Arena.BLUE);
    winner.request(new SetDisplayName("Winner"));
    Arena arena = server.room(server.call(() -> Rooms.roomOf("ann")), Arena.class);
    arena.orange = 30;
    arena.blue = 12;
    server.advance(Duration.ofSeconds(4)); // The score is now in a checkpoint.

    server.backOffice(new Support.EndMatch("ann"));
    server.advance(TICK.multipliedBy(ticksBeforeTheCrash));
    server.crash();
    server.start();
    four.forEach(TestPlayer::resume);
    server.advance(Duration.ofSeconds(Arena.RESULT_SECONDS + 2));

    Ranks.Week week = winner.request(new Ranks.GetRanks());
    assertThat(week.top()).extracting(Ranks.Place::score).containsExactly(30L, 30L, 12L, 12L);
    assertThat(week.mine().name()).isEqualTo("Winner");
    assertThat(profile(winner)).isEqualTo(new Profile(Outcome.GOLD_FOR_A_WIN, 1016));
    assertThat(profile(loser)).isEqualTo(new Profile(Outcome.GOLD_FOR_PLAYING, 984));
    assertThat(backOfficeRefusalOf(new Support.EndMatch("ann"))).isEqualTo("no_match");
  }

  @Test
  void leavingEarlyEarnsNothingAndWinningAloneEarnsNoRating() {
    server.set("matchSeconds", "2");
    TestPlayer ann = play("ann");
    TestPlayer bob = play("bob");
    bob.request(new Matches.LeaveMatch());
    Arena arena = server.room(server.call(() -> Rooms.roomOf("ann")), Arena.class);
    arena.orange = ann.room().team() == Arena.ORANGE ? 5 : 0;
    arena.blue = 5 - arena.orange;
    server.advance(Duration.ofSeconds(3));

    assertThat(profile(ann)).isEqualTo(new Profile(Outcome.GOLD_FOR_A_WIN, 1000));
    assertThat(profile(bob)).isEqualTo(Profile.NEWCOMER);
    assertThat(bob.request(new Ranks.GetRanks()).mine()).isNull();
  }

  @Test
  void theFirstThreeOfAWeekAreRewardedOnceEvenIfItEndsWhileTheServerIsDown() {
    List<String> names = List.of("ann", "bob", "cat", "dan");
    for (String name : names) {
      server.login(name);
      server.run(() -> Ranks.WEEKLY.submit(name, 100 - names.indexOf(name)));
    }
    server.stop();
    server.advance(Duration.ofDays(8));
    server.start();
    server.advance(Duration.ofMinutes(1));
    server.restart();
    server.advance(Duration.ofMinutes(1));

    assertThat(names)
        .extracting(name -> profile(server.login(name)).gold())
        .containsExactly(100L, 50L, 25L, 0L);
    assertThat(server.login("eve").request(new Ranks.GetRanks()).top()).isEmpty();
  }

  private static TestPlayer onTeam(List<TestPlayer> players, int team) {
    return players.stream().filter(each -> each.room().team() == team).findAny().orElseThrow();
  }
}
