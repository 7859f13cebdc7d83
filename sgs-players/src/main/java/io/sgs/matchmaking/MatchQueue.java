package io.sgs.matchmaking;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.MapKind;
import io.sgs.records.Refusal;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A matchmaking queue and its rules. Subclass it, keep the one instance in a constant, and {@link
 * Api#include} that.
 *
 * <p>The rules ({@link #pool}, {@link #rating}, {@link #ratingGap}, {@link #accepts} and the two
 * waits) are asked very often. They must be quick, and must not use the world. Every other method
 * is part of a transaction.
 *
 * @param <T> what the rules know of a ticket, which is immutable and holds no managed reference
 */
public abstract class MatchQueue<T extends Record & Serializable> implements Feature {
  /** A player's mirror of this kind has an entry while they wait, under their queue's name. */
  public static final MapKind<QueueStatus> STATUS = MapKind.of("queue", QueueStatus.class);

  private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");
  private static final int MAX_SEATS = 1000;
  private static final int MAX_MATCH_LENGTH = 255;

  final String name;
  final List<Integer> teamSizes;
  final int seats;
  private final int largestTeam;

  /**
   * Describes a queue.
   *
   * @param name up to 64 ASCII letters, digits, {@code _} and {@code -}. It is stored, so keep it.
   * @param teamSizes such as {@code 2, 2}, or {@code 1, 1, 1} for three who each play alone
   * @throws IllegalArgumentException if the name does not fit, or the seats are not 1 to 1,000
   */
  protected MatchQueue(String name, int... teamSizes) {
    long total = Arrays.stream(teamSizes).asLongStream().sum();
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' cannot name a queue. Use up to 64 ASCII letters, digits, _ and -.".formatted(name));
    } else if (total < 1 || total > MAX_SEATS || Arrays.stream(teamSizes).anyMatch(n -> n < 1)) {
      throw new IllegalArgumentException(
          "The queue %s has teams of %s. Give each at least one seat, and all at most %d."
              .formatted(name, Arrays.toString(teamSizes), MAX_SEATS));
    }
    this.name = name;
    this.teamSizes = Arrays.stream(teamSizes).boxed().toList();
    this.seats = (int) total;
    this.largestTeam = Arrays.stream(teamSizes).max().orElseThrow();
  }

  /** Only tickets of one pool meet, as for a region or a map. By default there is one pool. */
  protected String pool(T details) {
    return "";
  }

  /**
   * How strong a ticket's average player is. A ticket meets the nearest ratings first, and teams
   * are balanced by it. By default all are equal.
   */
  protected double rating(T details) {
    return 0;
  }

  /**
   * How far from its own rating a ticket looks, once it has waited so long. Two tickets meet only
   * if each is within the other's gap. By default there is no limit.
   */
  protected double ratingGap(T details, Duration waited) {
    return Double.POSITIVE_INFINITY;
  }

  /**
   * Any further test. Every two tickets of a match have accepted each other. This may have to be
   * asked about every ticket in the pool, so put what fits there in {@link #pool} and {@link
   * #ratingGap}.
   *
   * @param waited how long {@code mine} has waited
   */
  protected boolean accepts(T mine, T theirs, Duration waited) {
    return true;
  }

  /**
   * How long a ticket waits for a full match. It then gets one with empty seats, which the game may
   * give to robots. The others in that match need not have waited. By default it never does.
   */
  protected @Nullable Duration shortMatchAfter(T details) {
    return null;
  }

  /**
   * How long a ticket or an offer of seats waits before it is taken out of the queue. The default
   * is 15 minutes.
   */
  protected Duration giveUpAfter(T details) {
    return Duration.ofMinutes(15);
  }

  /**
   * Starts a match, in the transaction that takes its tickets. If this throws, that is logged, and
   * the tickets stay in the queue and are tried again after a pause.
   */
  protected abstract void matched(Match<T> match);

  /** As {@link #matched}, for a ticket that takes some of the seats of {@link #offerSeats}. */
  protected void backfilled(String match, int team, Ticket<T> ticket) {
    throw new UnsupportedOperationException(
        "The queue " + name + " offers seats, so it must override backfilled.");
  }

  /** The players that {@link #enqueue} would put on a ticket: the player's party, or the player. */
  public static List<String> playersWith(String player) {
    StoredParty party = StoredParty.of(player);
    return party == null ? List.of(player) : party.members();
  }

  /**
   * Gives a player, or the party that they lead, a ticket. A player has at most one in all queues.
   *
   * @throws Refusal with {@code already_queued}, {@code not_leader}, {@code not_ready} or {@code
   *     party_too_large}
   */
  public final void enqueue(String player, T details) {
    List<String> players = readyPlayers(player, largestTeam);
    if (players.stream().anyMatch(each -> StoredTicket.of(each) != null)) {
      throw new Refusal("already_queued", "You are in a queue already.");
    }
    StoredTicket.create(stored(), new Ticket<>(players, checked(details), now()));
  }

  /** Takes away the ticket that a player is on, in any queue, and returns whether there was one. */
  public static boolean cancel(String player) {
    return StoredTicket.cancel(player, LeftQueueReason.CANCELLED);
  }

  /** The name of the queue that a player waits in, or null. */
  public static @Nullable String queueOf(String player) {
    StoredTicket ticket = StoredTicket.of(player);
    return ticket == null ? null : ticket.queue;
  }

  /**
   * Calls {@link #matched} now, for a player or the party that they lead, and nobody else. The
   * members are spread over the teams, each on a ticket of their own.
   *
   * @throws Refusal with {@code not_leader}, {@code not_ready} or {@code party_too_large}
   */
  public final void startPrivate(String player, Function<String, T> detailsOfPlayer) {
    List<Ticket<T>> tickets =
        readyPlayers(player, seats).stream()
            .map(each -> new Ticket<>(List.of(each), checked(detailsOfPlayer.apply(each)), now()))
            .toList();
    StoredTicket.cancel(player, LeftQueueReason.MATCHED);
    StoredParty.clearReadyMarks(player);
    matched(new Match<>(requireNonNull(Teams.balanced(this, tickets)), true));
  }

  /**
   * Has waiting tickets fill a running match's team, before they are matched with each other. It
   * replaces any earlier offer for that team. Each {@link #backfilled} call takes its seats off the
   * offer, and the rest stand until they are withdrawn, or for {@link #giveUpAfter}.
   *
   * @param match the game's own name for the match, of up to 255 characters
   * @param seats how many are empty, or 0 to withdraw the offer
   * @param details what the rules take the match for, as if it were a ticket
   */
  public final void offerSeats(String match, int team, int seats, T details) {
    if (match.length() > MAX_MATCH_LENGTH) {
      throw new IllegalArgumentException(
          "A match's name may have %d characters. Use a shorter one.".formatted(MAX_MATCH_LENGTH));
    } else if (team < 0 || team >= teamSizes.size() || seats < 0 || seats > teamSizes.get(team)) {
      throw new IllegalArgumentException(
          "The queue %s has teams of %s, numbered from 0, so team %d cannot have %d empty seats."
              .formatted(name, teamSizes, team, seats));
    }
    StoredOffer.set(stored(), match, team, seats, new Ticket<>(List.of(), checked(details), now()));
  }

  /** Withdraws the offers of all a match's teams. Call it when the match ends. */
  public final void withdrawSeats(String match) {
    StoredQueue queue = stored();
    for (int team = 0; team < teamSizes.size(); team++) {
      StoredOffer.withdraw(queue, match, team);
    }
  }

  @Override
  public final void declare(Api api) {
    api.include(WaitingPlayers.FEATURE);
  }

  @Override
  public final void booted() {
    LocalQueues.get().add(this);
    stored().wakeIfAnyoneWaits();
  }

  private StoredQueue stored() {
    if (LocalQueues.get().rules(name) == null) {
      throw new IllegalStateException(
          "The queue " + name + " is not part of the game. Pass it to api.include in declare.");
    }
    return StoredQueue.named(name);
  }

  private static List<String> readyPlayers(String player, int most) {
    StoredParty party = StoredParty.of(player);
    if (party != null) {
      party.checkLeader(player);
      if (party.members().size() > most) {
        throw new Refusal("party_too_large", "A party of at most " + most + " can play this.");
      } else if (!party.isReady()) {
        throw new Refusal("not_ready", "Someone in the party is not ready.");
      }
    }
    return playersWith(player);
  }

  /** Asks the rules once now, so that a mistake fails the request that made it. */
  private T checked(T details) {
    requireNonNull(pool(requireNonNull(details, "details")), "pool");
    if (!Double.isFinite(rating(details))) {
      throw new IllegalArgumentException(
          "The rating of " + details + " is " + rating(details) + ". Give a finite number.");
    }
    return details;
  }

  static Instant now() {
    return AppContext.getTaskManager().now();
  }
}
