package io.sgs.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Task;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A queue that only {@code accepts} tells apart, with more newcomers than one run can search. */
class MatchmakerTest {
  private static final int CROWD = 2000;

  private record Club(int number) implements Serializable {}

  private long questions;
  private long runs;
  private long nowMillis = 1_000_000;

  private final Matchmaker<Club> matchmaker =
      new Matchmaker<>(
          new MatchQueue<Club>("duels", 1, 1) {
            @Override
            protected boolean accepts(Club mine, Club theirs, Duration waited) {
              questions++;
              return mine.equals(theirs);
            }

            @Override
            protected void matched(Match<Club> match) {}
          },
          1);

  @Test
  void theLastOfABurstAreMatchedBeforeTheTurnsOfTheOthers() {
    addCrowd(nowMillis - 1);
    add("ann", CROWD, nowMillis);
    add("bob", CROWD, nowMillis);

    assertThat(run(1)).isEmpty();
    assertThat(run(1)).containsExactly(new Claims.StartMatch("duels", List.of("ann", "bob")));
  }

  @Test
  void aBurstThatTookLongToReadIsMatchedToo() {
    run(1);
    addCrowd(nowMillis - 1);
    add("ann", CROWD, nowMillis);
    add("bob", CROWD, nowMillis);
    nowMillis += 60_000;

    assertThat(run(2)).containsExactly(new Claims.StartMatch("duels", List.of("ann", "bob")));
  }

  @Test
  void theSearchesOfABurstComeToAnEnd() {
    addCrowd(nowMillis);
    run(15);
    questions = 0;

    run(5);

    assertThat(questions).isZero();
  }

  @Test
  void oldTicketsThatAreLoadedAfterACrashWaitForTheirTurns() {
    addCrowd(nowMillis - 60_000);
    run(1);
    questions = 0;

    run(5);

    assertThat(questions).isZero();
  }

  private void addCrowd(long sinceMillis) {
    for (int club = 0; club < CROWD; club++) {
      add("crowd-" + club, club, sinceMillis);
    }
  }

  private void add(String player, int club, long sinceMillis) {
    var ticket = new Ticket<>(List.of(player), new Club(club), Instant.ofEpochMilli(sinceMillis));
    matchmaker.update(player, new StoredTicket("duels", ticket));
  }

  private List<Task> run(int times) {
    var claims = new ArrayList<Task>();
    for (int i = 0; i < times; i++) {
      nowMillis += 40;
      matchmaker.beginRun(runs++, nowMillis);
      claims.addAll(matchmaker.propose());
    }
    return claims;
  }
}
