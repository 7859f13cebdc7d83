package io.sgs.example.skirmish;

import io.sgs.app.ClientSession;
import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Ticket;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** The queue for two against two. It decides who meets whom, and {@link Matches} seats them. */
public final class Doubles extends MatchQueue<Doubles.Skill> {
  static final Doubles QUEUE = new Doubles();
  static final int TEAM_SIZE = Arena.PLAYERS / 2;

  /** Queues the player, or the party that they lead. */
  public record Play() implements Request<Void> {}

  /** Starts a match of the player's party against itself, which counts for nothing but loot. */
  public record PlayPrivate() implements Request<Void> {}

  /** What the queue knows of a player, a party or a match with empty seats. */
  record Skill(int rating) implements Serializable {}

  private Doubles() {
    super("doubles", TEAM_SIZE, TEAM_SIZE);
  }

  static void play(ClientSession session, Play play) {
    QUEUE.enqueue(session.getName(), new Skill(Profile.averageRating(idleParty(session))));
  }

  static void playPrivate(ClientSession session, PlayPrivate play) {
    var skill = new Skill(Profile.averageRating(idleParty(session)));
    QUEUE.startPrivate(session.getName(), player -> skill);
  }

  private static List<String> idleParty(ClientSession session) {
    List<String> players = playersWith(session.getName());
    if (players.stream().anyMatch(Matches::isPlaying)) {
      throw new Refusal("playing", "You, or someone in your party, are still in a match.");
    }
    return players;
  }

  @Override
  protected double rating(Skill skill) {
    return skill.rating();
  }

  @Override
  protected double ratingGap(Skill skill, Duration waited) {
    return 100 + 100 * waited.toSeconds();
  }

  @Override
  protected Duration shortMatchAfter(Skill skill) {
    return Duration.ofSeconds(Setting.QUEUE_SECONDS.value());
  }

  @Override
  protected void matched(Match<Skill> match) {
    Matches.open(match.teams().stream().map(team -> team.players()).toList(), !match.isPrivate());
  }

  @Override
  protected void backfilled(String match, int team, Ticket<Skill> ticket) {
    Matches.fill(Long.parseLong(match), team, ticket.players());
  }
}
