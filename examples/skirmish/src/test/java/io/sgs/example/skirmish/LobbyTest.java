package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.rooms.Rooms;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LobbyTest extends ArenaFixture {
  @Test
  void fourPlayersShareAMatchInTwoTeamsAndALateOneTakesAFreedSeat() {
    List<TestPlayer> four = List.of(play("ann"), play("bob"), play("cat"), play("dan"));
    long first = four.get(0).room().roomId();
    assertThat(four).allMatch(player -> player.room().roomId() == first);
    assertThat(four).extracting(player -> player.room().team()).containsExactly(1, 2, 1, 2);

    TestPlayer fifth = play("eve");
    assertThat(fifth.room().roomId()).isNotEqualTo(first);
    fifth.logout();
    four.get(1).logout();

    TestPlayer late = play("fay");
    assertThat(late.room().roomId()).isEqualTo(first);
    assertThat(late.room().team()).isEqualTo(Arena.BLUE);
  }

  @Test
  void aSpectatorSeesEveryMonsterMoveAndAPlayerOnlyTheNearOnes() {
    TestPlayer eve = login("eve");
    assertThat(eve.refusalOf(new Lobby.Watch(null))).isEqualTo("no_match");
    TestPlayer ann = play("ann");
    eve.request(new Lobby.Watch("ann"));
    var all = eve.room().entities(Monster.class);
    server.advance(Duration.ofSeconds(1));

    assertThat(all.size()).isEqualTo(Arena.MONSTERS);
    assertThat(ann.room().entities(Monster.class).size()).isBetween(1, Arena.MONSTERS / 2);
    assertThat(eve.room().entities(Fighter.class).size()).isEqualTo(1);
    List<List<Float>> places = all.stream().map(monster -> List.of(monster.x, monster.y)).toList();
    server.advance(TICK);
    assertThat(all)
        .filteredOn(monster -> places.contains(List.of(monster.x, monster.y)))
        .hasSizeLessThan(5);
  }

  @Test
  void aFullServerRefusesAPlayerUntilASeatIsFree() {
    server.set("sgs.rooms.max", "1");
    List<TestPlayer> four = List.of(play("ann"), play("bob"), play("cat"), play("dan"));
    TestPlayer eve = login("eve");
    assertThat(eve.refusalOf(new Lobby.Play())).isEqualTo("full");

    four.get(0).logout();
    eve.request(new Lobby.Play());
    eve.play(STILL, 1);
    assertThat(eve.room().roomId()).isEqualTo(four.get(1).room().roomId());
  }

  @Test
  void whenTheTimeIsUpPlayersSeeTheResultAndCanPlayAgainEvenOnAFullServer() {
    server.set("matchSeconds", "2").set("sgs.rooms.max", "1");
    TestPlayer ann = play("ann");
    long first = ann.room().roomId();
    server.advance(Duration.ofSeconds(Arena.RESULT_SECONDS + 1));
    assertThat(score(ann).secondsLeft()).isZero();
    assertThat(ann.room().roomId()).isEqualTo(first);

    server.advance(Duration.ofMillis(1500));

    assertThat(ann.takeEvents(MatchListener.MatchOver.class)).hasSize(1);
    ann.request(new Lobby.Play());
    ann.play(STILL, 1);
    assertThat(ann.room().roomId()).isNotIn(first, 0L);
    assertThat(score(ann).secondsLeft()).isPositive();
    assertThat(server.call(() -> Result.RESULTS.map("all").entries()))
        .containsOnlyKeys(Long.toString(first));
  }

  @Test
  void aMatchClosesAfterItsLastPlayer() {
    TestPlayer ann = play("ann");
    long match = ann.room().roomId();
    ann.logout();
    server.advance(Duration.ofSeconds(1));
    assertThat(server.call(() -> Rooms.withId(match))).isNull();
  }

  @Test
  void aPlayerWhoLogsInAgainAfterADropCanPlay() {
    TestPlayer ann = play("ann");
    TestPlayer bob = play("bob");
    ann.drop();
    ann = play("ann");
    server.advance(Duration.ofSeconds(1));
    assertThat(ann.room().roomId()).isEqualTo(bob.room().roomId());
    assertThat(fighterOf(ann)).isNotNull();
  }
}
