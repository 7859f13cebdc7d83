package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Parties;
import io.sgs.matchmaking.Party;
import io.sgs.matchmaking.PartyMember;
import io.sgs.matchmaking.Ticket;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The fair's queue for two teams of two. Each pool is left in another state. */
final class Tournament extends MatchQueue<Tournament.Skill> {
  static final Tournament QUEUE = new Tournament();

  record Skill(String pool, int rating) implements Serializable {}

  /** What a game may keep of a match. */
  record Programme(Match<Skill> match, String partyCode) implements ManagedObject, Serializable {}

  private Tournament() {
    super("doubles", 2, 2);
  }

  static void store() {
    String code = Parties.create("fair/pam", 2);
    Parties.join("fair/pat", code);
    Parties.setReady("fair/pat", true);
    QUEUE.enqueue("fair/pam", new Skill("waiting", 7));
    QUEUE.enqueue("fair/sol", new Skill("waiting", 5));
    List.of("a", "b", "c", "d").forEach(player -> QUEUE.enqueue(player, new Skill("full", 1)));
    QUEUE.offerSeats("final", 1, 2, new Skill("late", 1));
    QUEUE.enqueue("fair/lee", new Skill("late", 2));
    QUEUE.enqueue("fair/imp", new Skill("impatient", 3));
    QUEUE.enqueue("fair/bug", new Skill("faulty", 4));
    var ticket = new Ticket<>(List.of("a"), new Skill("full", 1), MuseumClock.FOUNDED);
    var match = new Match<>(List.of(new Match.Team<>(List.of(ticket), 1)), true);
    AppContext.getDataManager().setBinding("programme", new Programme(match, code));
  }

  static void check() {
    var programme = (Programme) AppContext.getDataManager().getBinding("programme");
    var ticket = new Ticket<>(List.of("a"), new Skill("full", 1), MuseumClock.FOUNDED);
    assertThat(programme.match)
        .isEqualTo(new Match<>(List.of(new Match.Team<>(List.of(ticket), 1)), true));
    assertThat(Parties.partyOf("fair/pat"))
        .isEqualTo(new Party(programme.partyCode, List.of("fair/pam", "fair/pat"), true));
    assertThat(Parties.ROSTER.map(programme.partyCode).entries())
        .isEqualTo(
            Map.of(
                "fair/pam", new PartyMember("fair/pam", true, true),
                "fair/pat", new PartyMember("fair/pat", false, true)));
    assertThat(List.of("fair/pam", "fair/pat", "fair/sol", "fair/bug"))
        .map(MatchQueue::queueOf)
        .containsOnly("doubles");
    assertThat(queueOf("fair/imp")).isNull();
  }

  @Override
  protected String pool(Skill skill) {
    return skill.pool;
  }

  @Override
  protected double ratingGap(Skill skill, Duration waited) {
    if (Chores.held && skill.pool.equals("faulty")) {
      throw new IllegalStateException("This rule fails on purpose, so that a report is stored.");
    }
    return Double.POSITIVE_INFINITY;
  }

  @Override
  protected Duration giveUpAfter(Skill skill) {
    return skill.pool.equals("impatient") ? Duration.ofMillis(1) : Duration.ofDays(30);
  }

  @Override
  protected void matched(Match<Skill> match) {
    Museum.announce(
        "matched "
            + match.teams().stream()
                .flatMap(team -> team.tickets().stream())
                .map(Tournament::describe)
                .sorted()
                .toList());
  }

  @Override
  protected void backfilled(String match, int team, Ticket<Skill> ticket) {
    Museum.announce(describe(ticket) + " joined team " + team + " of the " + match);
  }

  private static String describe(Ticket<Skill> ticket) {
    return String.join("+", ticket.players()) + ":" + ticket.details().rating;
  }
}
