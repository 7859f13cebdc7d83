package io.sgs.testkit.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Parties;
import io.sgs.matchmaking.Party;
import io.sgs.records.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Players queue, cancel and change parties at random, while the server crashes. */
class MatchmakingModelTest extends HallFixture {
  private static final int PLAYERS = 24;

  private record Queued(String queue, List<String> players, int rating, Instant since) {}

  /** The ticket of each player who should have one. */
  private final Map<String, Queued> model = new HashMap<>();

  private int matchesSeen;
  private int backfillsSeen;
  private int seatsOffered;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void eachTicketEndsInOneFairMatchOrStillWaits(long seed) {
    var random = new Random(seed);
    server.run(Hall::journal);
    // A queue's first ticket creates its status, which stays.
    for (Hall.Queue queue : Hall.QUEUES.values()) {
      server.run(() -> queue.enqueue("first", Hall.Skill.of(0)));
      server.run(() -> MatchQueue.cancel("first"));
    }
    server.advance(Duration.ofSeconds(12));
    int objects = server.objectCount();

    for (int step = 0; step < 500; step++) {
      act(random, "p" + random.nextInt(PLAYERS));
      checkOutcomes();
    }
    // Every gap now covers every rating, so no two duellists may be left.
    server.advance(Duration.ofSeconds(32));
    checkOutcomes();
    assertThat(model.values())
        .filteredOn(ticket -> ticket.queue.equals("duels"))
        .hasSizeLessThan(2);
    assertThat(model.values()).noneMatch(ticket -> ticket.queue.equals("pairs"));
    assertThat(matchesSeen).isGreaterThan(5);
    assertThat(backfillsSeen).isPositive().isLessThanOrEqualTo(seatsOffered);

    for (int i = 0; i < PLAYERS; i++) {
      String player = "p" + i;
      server.run(() -> Parties.leave(player));
      server.run(() -> MatchQueue.cancel(player));
    }
    server.run(() -> Hall.PAIRS.withdrawSeats("m"));
    server.advance(Duration.ofSeconds(30));
    assertThat(server.objectCount()).isEqualTo(objects);
  }

  private void act(Random random, String player) {
    int choice = random.nextInt(100);
    if (choice < 45) {
      enqueue(
          player, List.of("duels", "pairs", "trios").get(random.nextInt(3)), random.nextInt(400));
    } else if (choice < 52) {
      assertThat(server.call(() -> MatchQueue.cancel(player))).isEqualTo(forget(player));
    } else if (choice < 60) {
      joinPartyOf("p" + random.nextInt(PLAYERS), player);
    } else if (choice < 66) {
      if (server.call(() -> Parties.partyOf(player)) != null) {
        forget(player);
      }
      server.run(() -> Parties.leave(player));
    } else if (choice < 69) {
      seatsOffered += 2;
      server.run(() -> Hall.PAIRS.offerSeats("m", 0, 2, Hall.Skill.of(200)));
    } else if (choice < 74) {
      server.crash();
      server.start();
    } else {
      server.advance(Duration.ofMillis(random.nextInt(random.nextBoolean() ? 60 : 600)));
    }
  }

  private void enqueue(String player, String queue, int rating) {
    List<String> players = server.call(() -> MatchQueue.playersWith(player));
    try {
      server.run(
          () -> {
            players.stream().skip(1).forEach(member -> Parties.setReady(member, true));
            Hall.QUEUES.get(queue).enqueue(players.get(0), Hall.Skill.of(rating));
          });
    } catch (Refusal refusal) {
      assertThat(refusal.code())
          .isIn("party_too_large", model.containsKey(player) ? "already_queued" : "");
      return;
    }
    var ticket = new Queued(queue, players, rating, server.now());
    players.forEach(each -> assertThat(model.put(each, ticket)).isNull());
  }

  private void joinPartyOf(String host, String player) {
    if (server.call(() -> Parties.partyOf(host)) == null) {
      forget(host);
      server.run(() -> Parties.create(host, 3));
    }
    Party party = server.call(() -> Parties.partyOf(host));
    if (party.members().size() < 3 && !party.members().contains(player)) {
      forget(host);
      forget(player);
      server.run(() -> Parties.join(player, party.code()));
    }
  }

  private boolean forget(String player) {
    Queued ticket = model.get(player);
    return ticket != null && model.keySet().removeAll(ticket.players);
  }

  private void checkOutcomes() {
    Hall.Journal journal = server.call(Hall::journal);
    for (; matchesSeen < journal.matches.size(); matchesSeen++) {
      checkMatch(journal.matches.get(matchesSeen));
    }
    for (; backfillsSeen < journal.backfills.size(); backfillsSeen++) {
      String line = journal.backfills.get(backfillsSeen);
      String leader = line.replaceAll(".*\\[(\\w+).*", "$1");
      assertThat(line).isEqualTo("m/0 " + model.get(leader).players);
      forget(leader);
    }
    Map<String, String> stored = new HashMap<>();
    server.run(
        () ->
            IntStream.range(0, PLAYERS)
                .forEach(i -> stored.put("p" + i, MatchQueue.queueOf("p" + i))));
    stored.forEach(
        (player, queue) -> {
          Queued ticket = model.get(player);
          if (queue == null && ticket != null && secondsWaited(ticket) >= 60) {
            forget(player);
          } else {
            assertThat(queue).as(player).isEqualTo(ticket == null ? null : ticket.queue);
          }
        });
  }

  private void checkMatch(Hall.Played match) {
    var tickets = new HashSet<Queued>();
    for (List<String> team : match.teams()) {
      for (String player : team) {
        assertThat(model).as("a ticket for each player of %s", match).containsKey(player);
        assertThat(team).containsAll(model.get(player).players);
        tickets.add(model.get(player));
      }
    }
    for (Queued ticket : tickets) {
      for (Queued other : tickets) {
        assertThat(other.queue).isEqualTo(ticket.queue);
        assertThat((long) other.rating - ticket.rating).isBetween(-gapOf(ticket), gapOf(ticket));
      }
      forget(ticket.players.get(0));
    }
    assertThat(match.emptySeats()).allMatch(seats -> seats >= 0);
    if (match.emptySeats().stream().anyMatch(seats -> seats > 0)) {
      assertThat(tickets).anyMatch(each -> each.queue.equals("pairs") && secondsWaited(each) >= 20);
    }
  }

  private long gapOf(Queued ticket) {
    return 100 + 10 * secondsWaited(ticket);
  }

  private long secondsWaited(Queued ticket) {
    return Duration.between(ticket.since, server.now()).toSeconds();
  }
}
