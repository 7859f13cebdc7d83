package io.sgs.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TeamsTest {
  private record Skill(int rating) implements Serializable {}

  private static MatchQueue<Skill> queueOf(int... teamSizes) {
    return new MatchQueue<>("test", teamSizes) {
      @Override
      protected double rating(Skill skill) {
        return skill.rating;
      }

      @Override
      protected void matched(Match<Skill> match) {}
    };
  }

  private static Ticket<Skill> ticket(int size, int rating) {
    return new Ticket<>(Collections.nCopies(size, "player"), new Skill(rating), Instant.EPOCH);
  }

  private static int sumOf(List<Ticket<Skill>> tickets) {
    return tickets.stream().mapToInt(each -> each.players().size() * each.details().rating).sum();
  }

  @Test
  void twoTeamsOfSixGetTheBestOfAllSplits() {
    var random = new Random(1);
    for (int round = 0; round < 200; round++) {
      var tickets = new ArrayList<Ticket<Skill>>();
      for (int left = 12, size; left > 0; left -= size) {
        size = 1 + random.nextInt(Math.min(left, 1 + round % 5));
        tickets.add(ticket(size, random.nextInt(3000)));
      }
      List<Match.Team<Skill>> teams = Teams.balanced(queueOf(6, 6), tickets);

      Integer gap =
          teams == null
              ? null
              : Math.abs(sumOf(teams.get(0).tickets()) - sumOf(teams.get(1).tickets()));
      assertThat(gap).as("%s", tickets).isEqualTo(leastGap(tickets));
    }
  }

  private static Integer leastGap(List<Ticket<Skill>> tickets) {
    int total = sumOf(tickets);
    return IntStream.range(0, 1 << tickets.size())
        .mapToObj(
            bits ->
                IntStream.range(0, tickets.size())
                    .filter(i -> (bits >> i & 1) == 1)
                    .mapToObj(tickets::get)
                    .toList())
        .filter(team -> team.stream().mapToInt(each -> each.players().size()).sum() == 6)
        .map(team -> Math.abs(total - 2 * sumOf(team)))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  @Test
  void theLargestMatchIsSeatedAndNearlyEven() {
    var random = new Random(1);
    List<Ticket<Skill>> tickets =
        Stream.generate(() -> ticket(1, random.nextInt(3000))).limit(1000).toList();

    List<Match.Team<Skill>> teams = Teams.balanced(queueOf(500, 500), tickets);
    assertThat(teams).allMatch(team -> team.emptySeats() == 0);
    assertThat(sumOf(teams.get(0).tickets()) - sumOf(teams.get(1).tickets())).isBetween(-500, 500);
  }

  @Test
  void teamsMayDifferInSize() {
    List<Match.Team<Skill>> teams =
        Teams.balanced(queueOf(1, 3), List.of(ticket(1, 10), ticket(2, 20), ticket(1, 25)));

    assertThat(teams.get(0).tickets()).containsExactly(ticket(1, 25));
  }
}
