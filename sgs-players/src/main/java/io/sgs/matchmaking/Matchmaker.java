package io.sgs.matchmaking;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/*
 * One queue in memory. It proposes matches, and uses no manager. Its QueueTask holds its lock.
 *
 * A newcomer is searched for at once. Rules widen with time, so each ticket is searched for again
 * every second, as far as a fixed number of steps for each run allows: a long queue makes those
 * turns rarer, and not the server busier.
 *
 * What has been proposed is set aside, and read again after a while. It is gone if its claim went
 * through, and otherwise waits as before. That while doubles, for a game that keeps failing to start
 * matches, as a full server does.
 */
final class Matchmaker<T extends Record & Serializable> {
  private static final long TURN_MILLIS = 1000;
  private static final int MAX_DOUBLINGS = 4;

  // A step is one test of a pair of tickets, and a run's steps take a few milliseconds.
  private static final long STEPS_FOR_NEWCOMERS = 400_000;
  private static final long STEPS_FOR_TURNS = 10_000;
  private static final long STEPS_TO_START_A_SEARCH = 20;

  /** A pool's tickets, or its offers. */
  private record Index(@Nullable String pool, boolean offers) {}

  final long id;
  private final Rules<T> rules;
  private final String name;
  private final Map<String, Waiter<T>> waiters = new HashMap<>();
  private final Map<Index, NavigableSet<Waiter<T>>> indexes = new HashMap<>();

  // Each ticket is in one of these three. A waiter that has not been proposed is also in an index.
  private final Set<Waiter<T>> newcomers = new LinkedHashSet<>();
  private final NavigableSet<Waiter<T>> turns = new TreeSet<>(Waiter.BY_DUE);
  private final NavigableSet<Waiter<T>> proposed = new TreeSet<>(Waiter.BY_DUE);

  private int tickets;
  private int playersWaiting;
  private double typicalWaitMillis = Double.NaN;

  /** It is negative after a long search, which the next runs make up for. */
  private long stepsForTurns;

  private long run = -1;
  private Set<String> keysOfRun = new LinkedHashSet<>();
  private final List<Waiter<T>> proposedInRun = new ArrayList<>();
  private final List<Task> claims = new ArrayList<>();

  Matchmaker(MatchQueue<T> queue, long id) {
    this.id = id;
    this.rules = new Rules<>(queue);
    this.name = queue.name;
  }

  /** Returns the keys that have to be read again. */
  List<String> beginRun(long number, long nowMillis) {
    if (number == run) {
      rules.forgetReport();
      proposedInRun.forEach(waiter -> waiter.proposals--);
    } else {
      run = number;
      keysOfRun = new LinkedHashSet<>();
    }
    proposedInRun.clear();
    if (nowMillis < rules.nowMillis - TURN_MILLIS) {
      // The clock has been set back, so the times that waiters are due are too far off.
      keysOfRun.addAll(waiters.keySet());
    }
    rules.nowMillis = nowMillis;
    for (Waiter<T> waiter : proposed) {
      if (waiter.dueMillis > nowMillis) {
        break;
      }
      keysOfRun.add(waiter.key);
    }
    return List.copyOf(keysOfRun);
  }

  /** Takes what is stored under a key, which is null if the entry is gone. */
  void update(String key, @Nullable StoredEntry entry) {
    keysOfRun.add(key);
    Waiter<T> old = waiters.remove(key);
    if (old != null) {
      tickets -= old.isOffer ? 0 : 1;
      if (!proposed.remove(old)) {
        unlist(old);
      }
    }
    if (entry != null) {
      Waiter<T> waiter = rules.waiterOf(key, entry);
      waiter.proposals = old == null || old.size != waiter.size ? 0 : old.proposals;
      waiters.put(key, waiter);
      newcomers.add(waiter);
      indexes
          .computeIfAbsent(indexOf(waiter), first -> new TreeSet<>(Waiter.BY_RATING))
          .add(waiter);
      tickets += waiter.isOffer ? 0 : 1;
      playersWaiting += waiter.isOffer ? 0 : waiter.size;
    }
  }

  /** Returns the tasks to schedule. */
  List<Task> propose() {
    claims.clear();
    long seats = rules.queue.seats;
    long fewestSteps = 64 + 2 * seats * seats;
    long stepsLeft = STEPS_FOR_NEWCOMERS;
    while (!newcomers.isEmpty()) {
      stepsLeft -= search(newcomers.iterator().next(), Math.max(fewestSteps, stepsLeft / 2));
    }
    stepsForTurns = Math.min(STEPS_FOR_TURNS, stepsForTurns + STEPS_FOR_TURNS);
    while (stepsForTurns > 0 && !turns.isEmpty() && turns.first().dueMillis <= rules.nowMillis) {
      stepsForTurns -= search(turns.first(), fewestSteps + 2L * waiters.size());
    }
    String failure = rules.takeFailure();
    if (failure != null) {
      claims.add(new Claims.ReportFailure(name, failure));
    }
    return List.copyOf(claims);
  }

  /** Proposes the anchor or gives it its next turn, and returns the steps that it took. */
  private long search(Waiter<T> anchor, long maxSteps) {
    long steps = STEPS_TO_START_A_SEARCH;
    if (!anchor.isOffer && rules.givesUp(anchor)) {
      propose(new Claims.TimeOut(name, anchor.key), List.of(anchor));
      return steps;
    }
    NavigableSet<Waiter<T>> otherKind = indexes.get(new Index(anchor.pool, !anchor.isOffer));
    if (anchor.pool != null && otherKind != null) {
      var search = new Search<>(rules, anchor, otherKind, maxSteps);
      Waiter<T> partner = search.partner();
      steps += search.steps();
      if (partner != null) {
        Waiter<T> ticket = anchor.isOffer ? partner : anchor;
        Waiter<T> offer = anchor.isOffer ? anchor : partner;
        propose(new Claims.Backfill(name, offer.key, ticket.key), List.of(offer, ticket));
        return steps;
      }
    }
    if (anchor.pool != null && !anchor.isOffer) {
      var search =
          new Search<>(rules, anchor, requireNonNull(indexes.get(indexOf(anchor))), maxSteps);
      List<Waiter<T>> match = search.match(rules.takesShortMatch(anchor));
      steps += search.steps();
      if (!match.isEmpty()) {
        match.forEach(this::countWait);
        propose(new Claims.StartMatch(name, match.stream().map(each -> each.key).toList()), match);
        return steps;
      }
    }
    newcomers.remove(anchor);
    turns.remove(anchor);
    anchor.dueMillis = rules.nowMillis + TURN_MILLIS;
    // A ticket's turn covers the offers, so offers need none of their own.
    if (!anchor.isOffer) {
      turns.add(anchor);
    }
    return steps;
  }

  private void propose(Task claim, List<Waiter<T>> taken) {
    claims.add(claim);
    for (Waiter<T> waiter : taken) {
      keysOfRun.add(waiter.key);
      unlist(waiter);
      waiter.dueMillis =
          rules.nowMillis + (TURN_MILLIS << Math.min(MAX_DOUBLINGS, waiter.proposals++));
      proposed.add(waiter);
      proposedInRun.add(waiter);
    }
  }

  private void unlist(Waiter<T> waiter) {
    newcomers.remove(waiter);
    turns.remove(waiter);
    indexes.computeIfPresent(
        indexOf(waiter), (same, index) -> index.remove(waiter) && index.isEmpty() ? null : index);
    playersWaiting -= waiter.isOffer ? 0 : waiter.size;
  }

  private void countWait(Waiter<T> ticket) {
    long millis = rules.waited(ticket).toMillis();
    typicalWaitMillis =
        Double.isNaN(typicalWaitMillis) ? millis : 0.9 * typicalWaitMillis + 0.1 * millis;
  }

  boolean hasTickets() {
    return tickets > 0;
  }

  QueueStatus status() {
    return new QueueStatus(
        playersWaiting,
        Double.isNaN(typicalWaitMillis) ? null : (int) Math.round(typicalWaitMillis / 1000));
  }

  private static Index indexOf(Waiter<?> waiter) {
    return new Index(waiter.pool, waiter.isOffer);
  }
}
