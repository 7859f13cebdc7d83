package io.sgs.matchmaking;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks a queue's rules. An exception counts as a no, so that one bad ticket stops no other. */
final class Rules<T extends Record & Serializable> {
  private static final long REPORT_PERIOD_MILLIS = 10_000;
  private static final Duration NEVER = Duration.ofDays(36_500);

  final MatchQueue<T> queue;

  /** The time of the run that is asking. */
  long nowMillis;

  private @Nullable Throwable failure;
  private long reportedMillis;

  Rules(MatchQueue<T> queue) {
    this.queue = queue;
  }

  Waiter<T> waiterOf(String key, StoredEntry entry) {
    Ticket<T> ticket = entry.ticket();
    T details = ticket.details();
    double rating = ask(() -> queue.rating(details), Double.NaN);
    String pool =
        Double.isFinite(rating)
            ? ask(() -> Optional.of(queue.pool(details)), Optional.<String>empty()).orElse(null)
            : null;
    long sinceMillis = ticket.since().toEpochMilli();
    boolean isOffer = entry instanceof StoredOffer;
    return new Waiter<>(key, isOffer, entry.size(), details, sinceMillis, pool, rating);
  }

  double gap(Waiter<T> waiter) {
    return ask(() -> queue.ratingGap(waiter.details, waited(waiter)), -1.0);
  }

  boolean agree(Waiter<T> one, Waiter<T> other) {
    return ask(() -> accepts(one, other) && accepts(other, one), false);
  }

  private boolean accepts(Waiter<T> mine, Waiter<T> theirs) {
    Duration waited = waited(mine);
    return Math.abs(mine.rating - theirs.rating) <= queue.ratingGap(mine.details, waited)
        && queue.accepts(mine.details, theirs.details, waited);
  }

  boolean takesShortMatch(Waiter<T> ticket) {
    return endOf(ticket, queue::shortMatchAfter) <= nowMillis;
  }

  boolean givesUp(Waiter<T> waiter) {
    return endOf(waiter, queue::giveUpAfter) <= nowMillis;
  }

  long nextDeadlineMillis(Waiter<T> waiter) {
    long shortMillis = endOf(waiter, queue::shortMatchAfter);
    long giveUpMillis = endOf(waiter, queue::giveUpAfter);
    return shortMillis > nowMillis ? Math.min(shortMillis, giveUpMillis) : giveUpMillis;
  }

  private long endOf(Waiter<T> waiter, Function<T, @Nullable Duration> rule) {
    Duration wait = ask(() -> requireNonNullElse(rule.apply(waiter.details), NEVER), NEVER);
    return wait.compareTo(NEVER) >= 0
        ? Long.MAX_VALUE
        : waiter.sinceMillis + MILLISECONDS.convert(wait);
  }

  private <A> A ask(Supplier<A> rule, A ifItThrows) {
    try {
      return rule.get();
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError thrown) {
      failure = thrown;
      return ifItThrows;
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
