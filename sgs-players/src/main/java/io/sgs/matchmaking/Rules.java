package io.sgs.matchmaking;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks a queue's rules. An exception counts as a no, so that one bad ticket stops no other. */
final class Rules<T extends Record & Serializable> {
  private static final long REPORT_PERIOD_MILLIS = 10_000;

  final MatchQueue<T> queue;

  /** The time of the run that is asking. */
  long nowMillis;

  private @Nullable RuntimeException failure;
  private long reportedMillis;

  Rules(MatchQueue<T> queue) {
    this.queue = queue;
  }

  Waiter<T> waiterOf(String key, StoredEntry entry) {
    Ticket<T> ticket = entry.ticket();
    String pool = null;
    double rating = 0;
    try {
      rating = queue.rating(ticket.details());
      pool = requireNonNull(queue.pool(ticket.details()), "pool");
    } catch (RuntimeException thrown) {
      failure = thrown;
    }
    long sinceMillis = ticket.since().toEpochMilli();
    boolean isOffer = entry instanceof StoredOffer;
    return new Waiter<>(key, isOffer, entry.size(), ticket.details(), sinceMillis, pool, rating);
  }

  double gap(Waiter<T> waiter) {
    try {
      return queue.ratingGap(waiter.details, waited(waiter));
    } catch (RuntimeException thrown) {
      failure = thrown;
      return -1;
    }
  }

  boolean agree(Waiter<T> one, Waiter<T> other) {
    return accepts(one, other) && accepts(other, one);
  }

  private boolean accepts(Waiter<T> mine, Waiter<T> theirs) {
    try {
      Duration waited = waited(mine);
      return Math.abs(mine.rating - theirs.rating) <= queue.ratingGap(mine.details, waited)
          && queue.accepts(mine.details, theirs.details, waited);
    } catch (RuntimeException thrown) {
      failure = thrown;
      return false;
    }
  }

  boolean takesShortMatch(Waiter<T> ticket) {
    return hasWaited(ticket, () -> queue.shortMatchAfter(ticket.details));
  }

  boolean givesUp(Waiter<T> ticket) {
    return hasWaited(ticket, () -> queue.giveUpAfter(ticket.details));
  }

  private boolean hasWaited(Waiter<T> ticket, Supplier<@Nullable Duration> rule) {
    try {
      Duration wait = rule.get();
      return wait != null && waited(ticket).compareTo(wait) >= 0;
    } catch (RuntimeException thrown) {
      failure = thrown;
      return false;
    }
  }

  Duration waited(Waiter<T> waiter) {
    return Duration.ofMillis(Math.max(0, nowMillis - waiter.sinceMillis));
  }

  /** Returns the stack trace of a rule's exception, at most once in ten seconds, or else null. */
  @Nullable String takeFailure() {
    if (failure == null || Math.abs(nowMillis - reportedMillis) < REPORT_PERIOD_MILLIS) {
      return null;
    }
    var trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    failure = null;
    reportedMillis = nowMillis;
    return trace.toString();
  }

  /** Has the next failure reported at once, because the last report may not have committed. */
  void forgetReport() {
    reportedMillis = 0;
  }
}
