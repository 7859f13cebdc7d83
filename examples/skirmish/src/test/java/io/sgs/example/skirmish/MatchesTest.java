package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.accounts.AccountRequests.SetDisplayName;
import io.sgs.matchmaking.PartyRequests;
import io.sgs.rooms.Rooms;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatchesTest extends ArenaFixture {
  @Test
  void aPartyIsOneTeamOfAFullMatchAndFightersShowDisplayNames() {
    server.set("queueSeconds", "60");
    List<TestPlayer> party = party("ann", "bob");
    TestPlayer ann = party.get(0);
    ann.request(new SetDisplayName("Annie"));
    List<TestPlayer> others = List.of(login("cat"), login("dan"));
    Stream.of(others.get(0), ann, others.get(1)).forEach(each -> each.request(new Doubles.Play()));
    server.advance(Duration.ofSeconds(1));

    assertThat(seenBy(party.get(1), "Annie").side).isEqualTo(party.get(1).room().team());
    assertThat(others).allMatch(other -> other.room().roomId() == ann.room().roomId());
    assertThat(others).allMatch(other -> other.room().team() != ann.room().team());
    assertThat(ann.refusalOf(new Doubles.Play())).isEqualTo("playing");
  }

  @Test
  void aLoneVisitorPlaysAfterTheWaitAndOthersFillTheEmptySeats() {
    server.set("queueSeconds", "3");
    TestPlayer ann = login("ann");
    ann.request(new Doubles.Play());
    server.advance(Duration.ofMillis(2900));
    assertThat(ann.room().isLive()).isFalse();
    server.advance(Duration.ofSeconds(2));
    assertThat(ann.room().isLive()).isTrue();

    List<TestPlayer> four = List.of(ann, play("bob"), play("cat"), play("dan"));
    assertThat(four).allMatch(player -> player.room().roomId() == ann.room().roomId());
    assertThat(four).extracting(each -> each.room().team()).containsExactlyInAnyOrder(1, 1, 2, 2);
    assertThat(play("eve").room().roomId()).isNotEqualTo(ann.room().roomId());
  }

  @Test
  void aLeaversSeatIsOfferedUntilTheLastQuarterOfTheMatch() {
    server.set("matchSeconds", "8");
    List<TestPlayer> four = List.of(play("ann"), play("bob"), play("cat"), play("dan"));
    long match = four.get(0).room().roomId();
    int team = four.get(1).room().team();
    four.get(1).request(new Matches.LeaveMatch());

    TestPlayer eve = play("eve");
    assertThat(eve.room().roomId()).isEqualTo(match);
    assertThat(eve.room().team()).isEqualTo(team);

    eve.logout();
    server.advance(Duration.ofSeconds(6));
    four.get(2).logout();
    assertThat(play("fay").room().roomId()).isNotIn(match, 0L);
  }

  @Test
  void aMuchBetterPlayerGetsAMatchOfTheirOwn() {
    TestPlayer ann = play("ann");
    server.run(() -> Profile.addRating("bob", 1000));
    assertThat(play("bob").room().roomId()).isNotIn(ann.room().roomId(), 0L);
  }

  @Test
  void aPrivateMatchSplitsThePartyTakesNoStrangersAndPaysNothing() {
    server.set("matchSeconds", "2");
    List<TestPlayer> party = party("ann", "bob");
    TestPlayer ann = party.get(0);
    ann.request(new Doubles.PlayPrivate());
    server.advance(TURN);
    assertThat(party).extracting(each -> each.room().team()).containsExactlyInAnyOrder(1, 2);
    assertThat(play("eve").room().roomId()).isNotIn(ann.room().roomId(), 0L);

    server.advance(Duration.ofSeconds(3));
    assertThat(score(ann).secondsLeft()).isZero();
    assertThat(ann.request(new Ranks.GetRanks()).mine()).isNull();
    assertThat(profile(ann)).isEqualTo(Profile.NEWCOMER);
  }

  @Test
  void onAFullServerAPlayerWaitsUntilASeatIsFree() {
    server.set("sgs.rooms.max", "1");
    List<TestPlayer> four = List.of(play("ann"), play("bob"), play("cat"), play("dan"));
    TestPlayer eve = login("eve");
    assertThatThrownBy(
            () -> {
              eve.request(new Doubles.Play());
              server.advance(TURN);
            })
        .hasStackTraceContaining("RoomRefusedException");

    four.get(0).logout();
    eve.play(STILL, 1);
    assertThat(eve.room().roomId()).isEqualTo(four.get(1).room().roomId());
  }

  @Test
  void aBadSettingFailsTheBoot() {
    server.set("queueSeconds", "soon");
    assertThatThrownBy(server::start).hasStackTraceContaining("queueSeconds is 'soon'");
  }

  @Test
  void aPageFromBeforeAccountsIsTurnedAway() {
    server.clientVersion(0);
    assertThat(server.login("ann").refusalOf(new Doubles.Play())).isEqualTo("client_too_old");
  }

  @Test
  void aSpectatorSeesEveryMonsterMoveAndAPlayerOnlyTheNearOnes() {
    TestPlayer eve = login("eve");
    assertThat(eve.refusalOf(new Matches.Watch(null))).isEqualTo("no_match");
    TestPlayer ann = play("ann");
    ann.request(new SetDisplayName("Annie"));
    assertThat(eve.refusalOf(new Matches.Watch("Nobody"))).isEqualTo("no_match");
    eve.request(new Matches.Watch("Annie"));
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
  void whenTheTimeIsUpPlayersSeeTheResultAndCanPlayAgainEvenOnAFullServer() {
    server.set("matchSeconds", "2").set("sgs.rooms.max", "1");
    TestPlayer ann = play("ann");
    long first = ann.room().roomId();
    server.advance(Duration.ofSeconds(Arena.RESULT_SECONDS + 1));
    assertThat(score(ann).secondsLeft()).isZero();
    assertThat(ann.room().roomId()).isEqualTo(first);

    server.advance(Duration.ofMillis(1500));

    assertThat(ann.takeEvents(MatchListener.MatchOver.class)).hasSize(1);
    ann.request(new Doubles.Play());
    server.advance(TURN);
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

  private List<TestPlayer> party(String leaderName, String memberName) {
    TestPlayer leader = login(leaderName);
    TestPlayer member = login(memberName);
    member.request(new PartyRequests.JoinParty(leader.request(new PartyRequests.CreateParty())));
    member.request(new PartyRequests.SetReady(true));
    return List.of(leader, member);
  }
}
