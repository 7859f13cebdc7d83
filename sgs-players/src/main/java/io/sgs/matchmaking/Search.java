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
  /** Bounds the searches for one waiter. A step is about one test of a pair of tickets. */
  static final class Steps {
    private final long max;
    long taken;

    Steps(long max) {
      this.max = max;
    }
  }

  private final Rules<T> rules;
  private final Waiter<T> anchor;
  private final double gap;
  private final Steps steps;
  private final Iterator<Waiter<T>> up;
  private final Iterator<Waiter<T>> down;
  private @Nullable Waiter<T> above;
  private @Nullable Waiter<T> below;

  /** Those that have been met so far and agree with the anchor. */
  private final List<Waiter<T>> candidates = new ArrayList<>();

  private final List<Waiter<T>> chosen = new ArrayList<>();
  private List<Waiter<T>> best = List.of();
  private int bestPlayers;
  private int disagreements;

  Search(Rules<T> rules, Waiter<T> anchor, NavigableSet<Waiter<T>> others, Steps steps) {
    this.rules = rules;
    this.anchor = anchor;
    this.gap = rules.gap(anchor);
    this.steps = steps;
    chosen.add(anchor);
    // Among equal ratings, those who have waited longest come first.
    Waiter<T> start = anchor.beforeItsRating();
    up = others.tailSet(start, true).iterator();
    down = others.headSet(start, false).descendingIterator();
    above = nextInGap(up);
    below = nextInGap(down);
  }

  /** Searches offers for one that the anchor fits. */
  @Nullable Waiter<T> offerWithRoom() {
    Waiter<T> offer;
    for (int i = 0; (offer = candidate(i)) != null; i++) {
      if (anchor.size <= offer.size && !rules.givesUp(offer)) {
        return offer;
      }
    }
    return null;
  }

  /** Returns the anchor, which is an offer, and then as many tickets as it has room for. */
  List<Waiter<T>> fill(@Nullable Waiter<T> first) {
    int free = anchor.size;
    if (first != null) {
      chosen.add(first);
      free -= first.size;
    }
    Waiter<T> next;
    for (int i = 0; free > 0 && (next = candidate(i)) != null; i++) {
      if (next != first && next.size <= free && agreesWithChosen(next)) {
        chosen.add(next);
        free -= next.size;
      }
    }
    return chosen;
  }

  /**
   * Returns the tickets of a full match, or if a short one will do, of the fullest that was found.
   * Otherwise the list is empty.
   */
  List<Waiter<T>> match(boolean mayBeShort) {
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
      steps.taken++;
      if (players + next.size > seats || unfitSizes.get(next.size) || !agreesWithChosen(next)) {
        continue;
      }
      chosen.add(next);
      int disagreementsBefore = disagreements;
      // A lone player fits any seat that is left.
      if ((next.size == 1 || fits()) && extend(i + 1, players + next.size)) {
        return true;
      }
      // If only sizes stood in the way, a later ticket of this size would fare no better.
      unfitSizes.set(next.size, disagreements == disagreementsBefore);
      chosen.remove(chosen.size() - 1);
    }
    return players == seats;
  }

  private boolean fits() {
    return Teams.canSeat(rules.queue.teamSizes, chosen.stream().mapToInt(each -> each.size));
  }

  private boolean agreesWithChosen(Waiter<T> next) {
    for (Waiter<T> other : chosen.subList(1, chosen.size())) {
      steps.taken++;
      if (!rules.agree(next, other)) {
        disagreements++;
        return false;
      }
    }
    return true;
  }

  private @Nullable Waiter<T> candidate(int index) {
    Waiter<T> next;
    while (index == candidates.size() && steps.taken++ < steps.max && (next = nearest()) != null) {
      if (next != anchor && rules.agree(anchor, next)) {
        candidates.add(next);
      }
    }
    return index < candidates.size() && steps.taken <= steps.max ? candidates.get(index) : null;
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
