package io.sgs.matchmaking;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** One search around one waiter, the anchor, through the nearest ratings first. */
final class Search<T extends Record & Serializable> {
  /** Every ticket has its turn as the anchor, so one search need not try every combination. */
  private static final int MAX_BACKTRACKS = 32;

  private final Rules<T> rules;
  private final Waiter<T> anchor;
  private final double gap;
  private final long maxSteps;
  private final Iterator<Waiter<T>> up;
  private final Iterator<Waiter<T>> down;
  private @Nullable Waiter<T> above;
  private @Nullable Waiter<T> below;

  /** Those that have been met so far and agree with the anchor. */
  private final List<Waiter<T>> candidates = new ArrayList<>();

  private final List<Waiter<T>> chosen = new ArrayList<>();
  private List<Waiter<T>> best = List.of();
  private int bestPlayers;
  private int backtracks;
  private long steps;

  Search(Rules<T> rules, Waiter<T> anchor, NavigableSet<Waiter<T>> others, long maxSteps) {
    this.rules = rules;
    this.anchor = anchor;
    this.gap = rules.gap(anchor);
    this.maxSteps = maxSteps;
    // Among equal ratings, those who have waited longest come first.
    Waiter<T> start = anchor.beforeItsRating();
    up = others.tailSet(start, true).iterator();
    down = others.headSet(start, false).descendingIterator();
    above = nextInGap(up);
    below = nextInGap(down);
  }

  long steps() {
    return steps;
  }

  /** Returns an offer with room for the anchor, or a ticket that fits the anchor's offer. */
  @Nullable Waiter<T> partner() {
    Waiter<T> other;
    for (int i = 0; (other = candidate(i)) != null; i++) {
      if (anchor.isOffer ? other.size <= anchor.size : anchor.size <= other.size) {
        return other;
      }
    }
    return null;
  }

  /**
   * Returns the tickets of a full match, or if a short one will do, of the fullest that was found.
   * Otherwise the list is empty.
   */
  List<Waiter<T>> match(boolean mayBeShort) {
    chosen.add(anchor);
    return (fits() && extend(0, anchor.size)) || mayBeShort ? best : List.of();
  }

  private boolean extend(int from, int players) {
    if (players > bestPlayers) {
      best = List.copyOf(chosen);
      bestPlayers = players;
    }
    int seats = rules.queue.seats;
    var unfitSizes = new BitSet();
    Waiter<T> next;
    for (int i = from; players < seats && (next = candidate(i)) != null; i++) {
      steps++;
      if (players + next.size > seats || unfitSizes.get(next.size) || !agreesWithChosen(next)) {
        continue;
      }
      chosen.add(next);
      // A lone player fits any seat that is left.
      if (next.size > 1 && !fits()) {
        unfitSizes.set(next.size);
      } else if (extend(i + 1, players + next.size)) {
        return true;
      } else if (++backtracks > MAX_BACKTRACKS) {
        return false;
      }
      chosen.remove(chosen.size() - 1);
    }
    return players == seats;
  }

  private boolean fits() {
    return Teams.canSeat(rules.queue.teamSizes, chosen.stream().mapToInt(each -> each.size));
  }

  private boolean agreesWithChosen(Waiter<T> next) {
    for (Waiter<T> other : chosen.subList(1, chosen.size())) {
      steps++;
      if (!rules.agree(next, other)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Waiter<T> candidate(int index) {
    Waiter<T> next;
    while (index == candidates.size() && steps++ < maxSteps && (next = nearest()) != null) {
      if (next != anchor && rules.agree(anchor, next)) {
        candidates.add(next);
      }
    }
    return index < candidates.size() && steps <= maxSteps ? candidates.get(index) : null;
  }

  private @Nullable Waiter<T> nearest() {
    Waiter<T> nearest;
    if (below == null || (above != null && distanceTo(above) <= distanceTo(below))) {
      nearest = above;
      above = nearest == null ? null : nextInGap(up);
    } else {
      nearest = below;
      below = nextInGap(down);
    }
    return nearest;
  }

  private @Nullable Waiter<T> nextInGap(Iterator<Waiter<T>> direction) {
    Waiter<T> next = direction.hasNext() ? direction.next() : null;
    return next != null && distanceTo(next) <= gap ? next : null;
  }

  private double distanceTo(Waiter<T> other) {
    return Math.abs(other.rating - anchor.rating);
  }
}
