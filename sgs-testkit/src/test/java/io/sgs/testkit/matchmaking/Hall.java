package io.sgs.testkit.matchmaking;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Parties;
import io.sgs.matchmaking.Ticket;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A game whose queues write their matches down. */
public final class Hall extends RecordGame {
  /** A ticket of the pool "faulty" breaks the rules, and none meets the player whom it avoids. */
  record Skill(String name, int rating, String pool, String avoids) implements Serializable {
    static Skill of(int rating) {
      return new Skill("", rating, "", "nobody");
    }
  }

  record Play(String queue, int rating) implements Request<Void> {}

  record StartPrivate() implements Request<Void> {}

  record Played(List<List<String>> teams, List<Integer> emptySeats) implements Serializable {}

  static final class Journal implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    final List<Played> matches = new ArrayList<>();
    final List<String> backfills = new ArrayList<>();
    final List<String> cancelledByAMatch = new ArrayList<>();
    boolean full;
  }

  static class Queue extends MatchQueue<Skill> {
    Queue(String name, int... teamSizes) {
      super(name, teamSizes);
    }

    @Override
    protected String pool(Skill skill) {
      return skill.pool;
    }

    @Override
    protected double rating(Skill skill) {
      return skill.rating;
    }

    @Override
    protected double ratingGap(Skill skill, Duration waited) {
      return 100 + 10 * waited.toSeconds();
    }

    @Override
    protected boolean accepts(Skill mine, Skill theirs, Duration waited) {
      if (mine.pool.equals("faulty")) {
        throw new AssertionError("a slip in the rules");
      }
      return !mine.avoids.equals(theirs.name);
    }

    @Override
    protected Duration giveUpAfter(Skill skill) {
      return Duration.ofMinutes(1);
    }

    @Override
    protected void matched(Match<Skill> match) {
      if (journal().full || match.players().contains("jinx")) {
        throw new IllegalStateException("The server is full.");
      }
      journal().cancelledByAMatch.forEach(MatchQueue::cancel);
      journal()
          .matches
          .add(
              new Played(
                  match.teams().stream()
                      .map(team -> team.players().stream().sorted().toList())
                      .toList(),
                  match.teams().stream().map(Match.Team::emptySeats).toList()));
    }

    @Override
    protected void backfilled(String match, int team, Ticket<Skill> ticket) {
      journal().backfills.add(match + "/" + team + " " + ticket.players());
    }
  }

  static final Queue DUELS = new Queue("duels", 1, 1);
  static final Queue FIVES = new Queue("fives", 5, 5);
  static final Queue TRIOS = new Queue("trios", 3, 3);
  static final Queue PAIRS =
      new Queue("pairs", 2, 2) {
        @Override
        protected Duration shortMatchAfter(Skill skill) {
          return Duration.ofSeconds(20);
        }
      };
  static final Map<String, Queue> QUEUES = Map.of("duels", DUELS, "trios", TRIOS, "pairs", PAIRS);

  @Override
  protected void declare(Api api) {
    api.include(Parties.requests(4));
    List.of(DUELS, PAIRS, TRIOS, FIVES).forEach(api::include);
    api.handle(
        Play.class,
        (session, play) ->
            QUEUES.get(play.queue).enqueue(session.getName(), Skill.of(play.rating)));
    api.handle(
        StartPrivate.class,
        (session, start) -> PAIRS.startPrivate(session.getName(), player -> Skill.of(0)));
  }

  static Journal journal() {
    return AppContext.getDataManager().findOrCreateBinding("journal", Journal.class, Journal::new);
  }
}
