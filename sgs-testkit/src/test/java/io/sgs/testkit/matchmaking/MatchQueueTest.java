package io.sgs.testkit.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sgs.matchmaking.LeaveQueue;
import io.sgs.matchmaking.LeftQueueReason;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Parties;
import io.sgs.matchmaking.QueueStatus;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchQueueTest extends HallFixture {
  @Test
  void aNewcomerMeetsTheNearestRating() {
    waiting("low", "duels", 1000);
    TestPlayer high = waiting("high", "duels", 1150);
    assertThat(matchesAfter(MOMENT)).isEmpty();

    waiting("new", "duels", 1080);
    assertThat(matchesAfter(MOMENT)).containsExactly("[high] v [new]");
    assertThat(reasonsOf(high)).containsExactly(LeftQueueReason.MATCHED);
  }

  @Test
  void theGapMustHaveWidenedForBoth() {
    waiting("old", "duels", 1000);
    server.advance(Duration.ofSeconds(30));
    waiting("new", "duels", 1200);

    assertThat(matchesAfter(Duration.ofSeconds(9))).isEmpty();
    assertThat(matchesAfter(Duration.ofMillis(2200))).containsExactly("[new] v [old]");
  }

  @Test
  void poolsAndTheGamesTestKeepPlayersApart() {
    server.run(() -> Hall.DUELS.enqueue("ann", new Hall.Skill("ann", 0, "east", "bob")));
    server.run(() -> Hall.DUELS.enqueue("bob", new Hall.Skill("bob", 0, "east", "nobody")));
    server.run(() -> Hall.DUELS.enqueue("cat", new Hall.Skill("cat", 0, "west", "nobody")));

    assertThat(matchesAfter(Duration.ofSeconds(5))).isEmpty();
  }

  @Test
  void teamsAreBalanced() {
    waiting("a", "pairs", 10);
    waiting("b", "pairs", 20);
    waiting("c", "pairs", 30);
    waiting("d", "pairs", 45);

    assertThat(matchesAfter(MOMENT)).containsExactly("[a, d] v [b, c]");
  }

  @Test
  void partiesStayWholeAndWaitForThoseWhoFit() {
    for (String name : List.of("a", "b", "c")) {
      party(name + 1, name + 2).get(0).request(new Hall.Play("trios", 0));
    }
    waiting("x", "trios", 0);
    assertThat(matchesAfter(Duration.ofSeconds(3))).isEmpty();

    waiting("y", "trios", 0);
    assertThat(matchesAfter(MOMENT))
        .singleElement()
        .asString()
        .matches("\\[(?<one>.)1, \\k<one>2, [xy]] v \\[(?<other>.)1, \\k<other>2, [xy]]");
  }

  @Test
  void aLongWaitEndsInAShortMatchWithEvenSides() {
    waiting("ann", "pairs", 0);
    waiting("bob", "pairs", 0);

    assertThat(matchesAfter(Duration.ofSeconds(19))).isEmpty();
    assertThat(matchesAfter(Duration.ofMillis(1050))).containsExactly("[ann] v [bob]");
    assertThat(server.call(Hall::journal).matches.get(0).emptySeats()).containsExactly(1, 1);
  }

  @Test
  void anOfferIsFilledFirstAndOnlyAsFarAsItGoes() {
    server.run(() -> Hall.PAIRS.offerSeats("m1", 1, 1, Hall.Skill.of(0)));
    server.run(() -> Hall.PAIRS.offerSeats("m2", 0, 2, Hall.Skill.of(0)));
    server.run(() -> Hall.PAIRS.withdrawSeats("m2"));
    server.run(() -> Hall.PAIRS.offerSeats("far", 0, 2, Hall.Skill.of(5000)));
    party("p1", "p2").get(0).request(new Hall.Play("pairs", 0));
    for (String name : List.of("ann", "bob", "cat")) {
      waiting(name, "pairs", 0);
      server.advance(MOMENT);
    }

    assertThat(server.call(Hall::journal).backfills).containsExactly("m1/1 [ann]");
    assertThat(matchesAfter(MOMENT)).containsExactly("[bob, cat] v [p1, p2]");
  }

  @Test
  void aNewOfferTakesThoseWhoAreWaiting() {
    waiting("ann", "pairs", 0);
    waiting("bob", "pairs", 5);
    server.advance(MOMENT);
    server.run(() -> Hall.PAIRS.offerSeats("m1", 0, 2, Hall.Skill.of(0)));
    server.advance(MOMENT.multipliedBy(2));

    assertThat(server.call(Hall::journal).backfills).containsExactly("m1/0 [ann]", "m1/0 [bob]");
  }

  @Test
  void aPlayerSeesTheQueueWhileTheyAreInIt() {
    TestPlayer ann = waiting("ann", "duels", 0);
    assertThat(ann.mirror(MatchQueue.STATUS).get("duels")).isEqualTo(new QueueStatus(1, null));
    waiting("bob", "duels", 5000);
    waiting("cat", "duels", 9000);
    waiting("dan", "duels", 9000);
    server.advance(Duration.ofMillis(1100));
    assertThat(ann.mirror(MatchQueue.STATUS).get("duels")).isEqualTo(new QueueStatus(2, 0));

    assertThat(ann.refusalOf(new Hall.Play("pairs", 0))).isEqualTo("already_queued");
    ann.request(new LeaveQueue());
    assertThat(ann.mirror(MatchQueue.STATUS).entries()).isEmpty();
    assertThat(reasonsOf(ann)).containsExactly(LeftQueueReason.CANCELLED);
  }

  @Test
  void aTicketEndsWithItsSessionOrItsPatience() {
    waiting("gone", "duels", 0).logout();
    TestPlayer ann = waiting("ann", "duels", 0);

    assertThat(matchesAfter(Duration.ofSeconds(59))).isEmpty();
    assertThat(reasonsOf(ann)).isEmpty();
    server.advance(Duration.ofMillis(2200));
    assertThat(reasonsOf(ann)).containsExactly(LeftQueueReason.TIMED_OUT);
  }

  @Test
  void aTicketThatGoesAfterItWasProposedLeavesTheOthersWaiting() {
    server.run(
        () -> {
          Hall.journal().cancelledByAMatch.addAll(List.of("low2", "high2"));
          List.of("low1", "low2").forEach(each -> Hall.DUELS.enqueue(each, Hall.Skill.of(0)));
          List.of("high1", "high2").forEach(each -> Hall.DUELS.enqueue(each, Hall.Skill.of(900)));
        });
    assertThat(matchesAfter(MOMENT.multipliedBy(2))).hasSize(1);

    waiting("low3", "duels", 0);
    waiting("high3", "duels", 900);
    assertThat(matchesAfter(MOMENT)).hasSize(2).last().isIn("[low1] v [low3]", "[high1] v [high3]");
  }

  @Test
  void ticketsOutliveACrash() {
    TestPlayer ann = waiting("ann", "duels", 0);
    server.advance(MOMENT);
    server.crash();
    server.start();
    ann.resume();
    waiting("bob", "duels", 0);

    assertThat(matchesAfter(MOMENT)).containsExactly("[ann] v [bob]");
    assertThat(reasonsOf(ann)).containsExactly(LeftQueueReason.MATCHED);
  }

  @Test
  void aMatchThatCannotStartKeepsItsTickets() {
    server.run(() -> Hall.journal().full = true);
    TestPlayer ann = waiting("ann", "duels", 0);
    waiting("bob", "duels", 0);
    assertThatThrownBy(() -> server.advance(MOMENT)).hasRootCauseMessage("The server is full.");
    assertThat(reasonsOf(ann)).isEmpty();

    server.run(() -> Hall.journal().full = false);
    assertThat(matchesAfter(Duration.ofMillis(2200))).containsExactly("[ann] v [bob]");
  }

  @Test
  void aRuleThatThrowsIsReportedAndStopsNobodyElse() {
    server.run(() -> Hall.DUELS.enqueue("x", new Hall.Skill("x", 0, "faulty", "")));
    server.run(() -> Hall.DUELS.enqueue("y", new Hall.Skill("y", 0, "faulty", "")));
    assertThatThrownBy(() -> server.advance(MOMENT)).rootCause().hasMessageContaining("a slip");

    waiting("ann", "duels", 0);
    waiting("bob", "duels", 0);
    assertThat(matchesAfter(MOMENT)).containsExactly("[ann] v [bob]");
  }

  @Test
  void aPlayerWhomTheGameCannotSeatHoldsNobody() {
    waiting("jinx", "duels", 0);
    waiting("ann", "duels", 0);
    assertThatThrownBy(() -> server.advance(MOMENT)).hasRootCauseMessage("The server is full.");
    waiting("bob", "duels", 50);
    for (int i = 0; i < 40; i++) {
      var unused = catchThrowable(() -> server.advance(Duration.ofSeconds(1)));
    }

    assertThat(matchesAfter(Duration.ZERO)).containsExactly("[ann] v [bob]");
  }

  @Test
  void twoTriosAreFoundAmongManyDuos() {
    for (int i = 0; i < 102; i++) {
      String leader = "leader" + i;
      int size = i < 100 ? 2 : 3;
      server.run(
          () -> {
            String code = Parties.create(leader, size);
            for (int member = 1; member < size; member++) {
              Parties.join(leader + "/" + member, code);
              Parties.setReady(leader + "/" + member, true);
            }
            Hall.FIVES.enqueue(leader, Hall.Skill.of(0));
          });
      server.advance(Duration.ofMillis(1));
    }

    assertThat(matchesAfter(MOMENT)).hasSize(1);
  }

  @Test
  void anOfferTakesAllThatItCanAtOnceAndLaterExpires() {
    server.run(() -> Hall.PAIRS.offerSeats("stale", 0, 2, Hall.Skill.of(0)));
    server.advance(Duration.ofMinutes(1));
    server.run(() -> Hall.PAIRS.offerSeats("m", 0, 2, Hall.Skill.of(0)));
    server.run(() -> "abcde".chars().forEach(c -> Hall.PAIRS.enqueue("p" + c, Hall.Skill.of(0))));

    assertThat(matchesAfter(MOMENT)).isEmpty();
    assertThat(server.call(Hall::journal).backfills)
        .hasSize(2)
        .allMatch(line -> line.startsWith("m/"));
  }

  @Test
  void aQueueMustBeIncluded() {
    var forgotten = new Hall.Queue("forgotten", 1, 1);
    assertThatThrownBy(() -> server.run(() -> forgotten.enqueue("ann", Hall.Skill.of(0))))
        .hasMessageContaining("api.include");
  }
}
