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
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/*
 * One queue in memory. It proposes matches, and uses no manager. Its QueueTask holds its lock.
 *
 * A newcomer is searched for at once. Rules widen with time, so each ticket is searched for again
 * every second, as far as a fixed number of steps for each run allows: a long queue makes those
 * turns rarer, and no more costly. A ticket whose wait for a short match or for giving up has
 * ended counts as a newcomer again, so that it is on time in any queue.
 *
 * Newcomers share each run's steps, so a burst of them cuts some searches short. Those searches are
 * done again in full, with the steps that newcomers do not use. The newest ticket goes first, so
 * that one burst does not hold up the next.
 *
 * What has been proposed is set aside, and read again after a while. It is gone if its claim went
 * through, and otherwise waits as before. That while doubles, for a game that keeps failing to start
 * matches, as a full server does. It also differs for each waiter, so that one whom the game cannot
 * seat does not keep taking the same others with it.
 */
final class Matchmaker<T extends Record & Serializable> {
  private static final long TURN_MILLIS = 1000;
  private static final int MAX_DOUBLINGS = 4;

  /** A ticket that came this long before the first run was searched for by an earlier owner. */
  private static final long SEARCHED_BEFORE_MILLIS = 30_000;

  // A step is one test of a pair of tickets. A run that takes all its steps needs up to 30 ms.
  private static final long STEPS_FOR_NEWCOMERS = 400_000;
  private static final long STEPS_FOR_TURNS = 10_000;
  private static final long STEPS_TO_START_A_SEARCH = 20;

  /** A pool's tickets, or its offers. */
  private record Index(@Nullable String pool, boolean offers) {}

  final long id;
  private final Rules<T> rules;
  private final SplittableRandom random;
  private final Map<String, Waiter<T>> waiters = new HashMap<>();
  private final Map<Index, NavigableSet<Waiter<T>>> indexes = new HashMap<>();

  // A waiter is either proposed, or in an index. In the second case it is a newcomer until it has
  // been searched for, and then has a deadline and, if it is a ticket, a turn.
  private final NavigableSet<Waiter<T>> proposed = new TreeSet<>(Waiter.BY_DUE);
  private final Set<Waiter<T>> newcomers = new LinkedHashSet<>();
  private final NavigableSet<Waiter<T>> deadlines = new TreeSet<>(Waiter.BY_DEADLINE);
  private final NavigableSet<Waiter<T>> turns = new TreeSet<>(Waiter.BY_DUE);

  /** The waiters with a deadline whose last search was cut short. */
  private final NavigableSet<Waiter<T>> cutShort = new TreeSet<>(Waiter.NEWEST_FIRST);

  private int tickets;
  private int playersWaiting;
  private double typicalWaitMillis = Double.NaN;

  // Each of these is negative after a long search, which the next runs make up for.
  private long stepsForCutShort;
  private long stepsForTurns;

  private long run = -1;
  private long firstRunMillis;
  private Set<String> keysOfRun = new LinkedHashSet<>();
  private final List<Waiter<T>> proposedInRun = new ArrayList<>();
  private final List<Task> claims = new ArrayList<>();

  Matchmaker(MatchQueue<T> queue, long id) {
    this.id = id;
    this.rules = new Rules<>(queue);
    this.random = new SplittableRandom(id);
  }

  /** Whether the clock has been set back, so that the times which it waits for are too far off. */
  boolean isAheadOf(long nowMillis) {
    return nowMillis < rules.nowMillis - TURN_MILLIS;
  }

  /** Returns the keys that have to be read again. */
  List<String> beginRun(long number, long nowMillis) {
    if (run < 0) {
      firstRunMillis = nowMillis;
    }
    if (number == run) {
      rules.forgetReport();
      proposedInRun.forEach(waiter -> waiter.proposals--);
    } else {
      run = number;
      keysOfRun = new LinkedHashSet<>();
    }
    proposedInRun.clear();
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
    long stepsLeft = STEPS_FOR_NEWCOMERS;
    while (!deadlines.isEmpty() && deadlines.first().deadlineMillis <= rules.nowMillis) {
      newcomers.add(requireNonNull(deadlines.pollFirst()));
    }
    while (!newcomers.isEmpty()) {
      stepsLeft -= search(newcomers.iterator().next(), Math.max(fewestSteps(), stepsLeft / 2));
    }
    stepsForCutShort = Math.min(0, stepsForCutShort) + Math.max(0, stepsLeft);
    while (stepsForCutShort > 0 && !cutShort.isEmpty()) {
      stepsForCutShort -= search(cutShort.first(), stepsOfAFullSearch());
    }
    stepsForTurns = Math.min(STEPS_FOR_TURNS, stepsForTurns + STEPS_FOR_TURNS);
    while (stepsForTurns > 0 && !turns.isEmpty() && turns.first().dueMillis <= rules.nowMillis) {
      stepsForTurns -= search(turns.first(), stepsOfAFullSearch());
    }
    String failure = rules.takeFailure();
    if (failure != null) {
      claims.add(new Claims.ReportFailure(rules.queue.name, failure));
    }
    return List.copyOf(claims);
  }

  private long fewestSteps() {
    return 64 + 2L * rules.queue.seats * rules.queue.seats;
  }

  private long stepsOfAFullSearch() {
    return fewestSteps() + (2L + rules.queue.seats) * waiters.size();
  }

  /** Proposes the anchor or has it wait on, and returns the steps that it took. */
  private long search(Waiter<T> anchor, long maxSteps) {
    var steps = new Search.Steps(maxSteps);
    if (rules.givesUp(anchor)) {
      setAside(
          new Claims.TimeOut(rules.queue.name, anchor.key, anchor.sinceMillis), List.of(anchor));
    } else if (anchor.pool == null || !(backfill(anchor, steps) || match(anchor, steps))) {
      newcomers.remove(anchor);
      deadlines.remove(anchor);
      anchor.deadlineMillis = rules.nextDeadlineMillis(anchor);
      deadlines.add(anchor);
      if (steps.taken > maxSteps
          && maxSteps < stepsOfAFullSearch()
          && anchor.sinceMillis > firstRunMillis - SEARCHED_BEFORE_MILLIS) {
        cutShort.add(anchor);
      } else {
        cutShort.remove(anchor);
      }
      // A ticket's turn covers the offers, so offers need none of their own.
      if (!anchor.isOffer) {
        turns.remove(anchor);
        anchor.dueMillis = rules.nowMillis + TURN_MILLIS;
        turns.add(anchor);
      }
    }
    return STEPS_TO_START_A_SEARCH + steps.taken;
  }

  private boolean backfill(Waiter<T> anchor, Search.Steps steps) {
    Waiter<T> offer = anchor.isOffer ? anchor : around(anchor, true, steps).offerWithRoom();
    if (offer == null) {
      return false;
    }
    List<Waiter<T>> taken = around(offer, false, steps).fill(anchor.isOffer ? null : anchor);
    if (taken.size() > 1) {
      setAside(
          new Claims.Backfill(rules.queue.name, offer.key, keysOf(taken.subList(1, taken.size()))),
          taken);
    }
    return taken.size() > 1;
  }

  private boolean match(Waiter<T> anchor, Search.Steps steps) {
    List<Waiter<T>> match =
        anchor.isOffer
            ? List.of()
            : around(anchor, false, steps).match(rules.takesShortMatch(anchor));
    if (!match.isEmpty()) {
      match.forEach(this::countWait);
      setAside(new Claims.StartMatch(rules.queue.name, keysOf(match)), match);
    }
    return !match.isEmpty();
  }

  private Search<T> around(Waiter<T> anchor, boolean offers, Search.Steps steps) {
    NavigableSet<Waiter<T>> others = indexes.get(new Index(anchor.pool, offers));
    return new Search<>(
        rules, anchor, others != null ? others : new TreeSet<>(Waiter.BY_RATING), steps);
  }

  private List<String> keysOf(List<Waiter<T>> taken) {
    return taken.stream().map(waiter -> waiter.key).toList();
  }

  private void setAside(Task claim, List<Waiter<T>> taken) {
    claims.add(claim);
    for (Waiter<T> waiter : taken) {
      keysOfRun.add(waiter.key);
      unlist(waiter);
      long pauseMillis = TURN_MILLIS << Math.min(MAX_DOUBLINGS, waiter.proposals++);
      waiter.dueMillis = rules.nowMillis + pauseMillis + random.nextLong(pauseMillis);
      proposed.add(waiter);
      proposedInRun.add(waiter);
    }
  }

  private void unlist(Waiter<T> waiter) {
    newcomers.remove(waiter);
    deadlines.remove(waiter);
    turns.remove(waiter);
    cutShort.remove(waiter);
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
