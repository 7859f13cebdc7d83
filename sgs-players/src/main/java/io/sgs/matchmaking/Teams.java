package io.sgs.matchmaking;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits tickets into teams. The best split leaves the teams equally full, and then has the least
 * gap between their average ratings. Every split of up to 12 tickets into two teams is tried; for
 * more, the search starts with the greedy one and keeps the best that it has met when its steps run
 * out.
 */
final class Teams<T extends Record & Serializable> {
  private static final int MAX_STEPS = 20_000;

  private final List<Integer> sizes;

  /** The largest come first, and among those the strongest. */
  private final List<Ticket<T>> tickets;

  private final double[] ratings;
  private final int[] teamOf;
  private final int[] players;
  private final double[] ratingSums;
  private int[] best;
  private double bestFullnessGap = Double.POSITIVE_INFINITY;
  private double bestRatingGap;
  private int steps;

  private Teams(MatchQueue<T> queue, List<Ticket<T>> tickets, int[] anySplit) {
    this.sizes = queue.teamSizes;
    this.tickets = tickets;
    this.best = anySplit;
    ratings = tickets.stream().mapToDouble(ticket -> queue.rating(ticket.details())).toArray();
    teamOf = new int[tickets.size()];
    players = new int[sizes.size()];
    ratingSums = new double[sizes.size()];
  }

  static boolean canSeat(List<Integer> teamSizes, IntStream partySizes) {
    return anySplit(teamSizes, partySizes.map(n -> -n).sorted().map(n -> -n).toArray()) != null;
  }

  /** Returns null if the tickets do not fit the teams. */
  static <T extends Record & Serializable> @Nullable List<Match.Team<T>> balanced(
      MatchQueue<T> queue, List<Ticket<T>> unsorted) {
    Comparator<Ticket<T>> bySize = comparingInt(ticket -> ticket.players().size());
    List<Ticket<T>> tickets =
        unsorted.stream()
            .sorted(bySize.thenComparingDouble(each -> queue.rating(each.details())).reversed())
            .toList();
    int[] split =
        anySplit(queue.teamSizes, tickets.stream().mapToInt(t -> t.players().size()).toArray());
    if (split == null) {
      return null;
    }
    var teams = new Teams<>(queue, tickets, split);
    teams.improve(0);
    return IntStream.range(0, queue.teamSizes.size()).mapToObj(teams::team).toList();
  }

  /** Returns a team for each party, of which the largest must come first, or null. */
  private static int @Nullable [] anySplit(List<Integer> teamSizes, int[] partySizes) {
    int[] free = teamSizes.stream().mapToInt(Integer::intValue).toArray();
    int[] teamOf = new int[partySizes.length];
    return seat(partySizes, 0, free, teamOf, new int[] {MAX_STEPS}) ? teamOf : null;
  }

  private static boolean seat(int[] parties, int next, int[] free, int[] teamOf, int[] stepsLeft) {
    if (next == parties.length) {
      return true;
    }
    var tried = new HashSet<Integer>();
    for (int team = 0; team < free.length; team++) {
      if (free[team] >= parties[next] && tried.add(free[team]) && stepsLeft[0]-- > 0) {
        free[team] -= parties[next];
        teamOf[next] = team;
        if (seat(parties, next + 1, free, teamOf, stepsLeft)) {
          return true;
        }
        free[team] += parties[next];
      }
    }
    return false;
  }

  private void improve(int next) {
    if (next == tickets.size()) {
      keepIfBest();
      return;
    }
    int size = tickets.get(next).players().size();
    var triedEmptySizes = new HashSet<Integer>();
    for (int team : weakestFirst()) {
      boolean mirrorsATriedSplit = players[team] == 0 && !triedEmptySizes.add(sizes.get(team));
      // The greedy split alone takes this second number of steps.
      boolean hasStepsLeft = steps < MAX_STEPS + tickets.size() * sizes.size();
      if (players[team] + size <= sizes.get(team) && !mirrorsATriedSplit && hasStepsLeft) {
        double sum = ratingSums[team];
        teamOf[next] = team;
        players[team] += size;
        ratingSums[team] += size * ratings[next];
        improve(next + 1);
        players[team] -= size;
        ratingSums[team] = sum;
      }
    }
  }

  private List<Integer> weakestFirst() {
    steps += sizes.size();
    return IntStream.range(0, sizes.size())
        .boxed()
        .sorted(comparingDouble(this::fullness).thenComparingDouble(team -> ratingSums[team]))
        .toList();
  }

  private double fullness(int team) {
    return (double) players[team] / sizes.get(team);
  }

  private void keepIfBest() {
    var fullness = IntStream.range(0, sizes.size()).mapToDouble(this::fullness).summaryStatistics();
    var averages =
        IntStream.range(0, sizes.size())
            .filter(team -> players[team] > 0)
            .mapToDouble(team -> ratingSums[team] / players[team])
            .summaryStatistics();
    double fullnessGap = fullness.getMax() - fullness.getMin();
    double ratingGap = averages.getMax() - averages.getMin();
    if (fullnessGap < bestFullnessGap
        || (fullnessGap == bestFullnessGap && ratingGap < bestRatingGap)) {
      best = teamOf.clone();
      bestFullnessGap = fullnessGap;
      bestRatingGap = ratingGap;
    }
  }

  private Match.Team<T> team(int team) {
    var members = new ArrayList<Ticket<T>>();
    int emptySeats = sizes.get(team);
    for (int i = 0; i < tickets.size(); i++) {
      if (best[i] == team) {
        members.add(tickets.get(i));
        emptySeats -= tickets.get(i).players().size();
      }
    }
    return new Match.Team<>(List.copyOf(members), emptySeats);
  }
}
