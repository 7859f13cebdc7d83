package io.sgs.matchmaking;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A ticket or an offer of seats, as its {@link Matchmaker} has it in memory. */
final class Waiter<T> {
  static final Comparator<Waiter<?>> BY_RATING =
      comparingDouble((Waiter<?> waiter) -> waiter.rating)
          .thenComparingLong(waiter -> waiter.sinceMillis)
          .thenComparing(waiter -> waiter.key);

  static final Comparator<Waiter<?>> BY_DUE =
      comparingLong((Waiter<?> waiter) -> waiter.dueMillis).thenComparing(waiter -> waiter.key);

  static final Comparator<Waiter<?>> BY_DEADLINE =
      comparingLong((Waiter<?> waiter) -> waiter.deadlineMillis)
          .thenComparing(waiter -> waiter.key);

  static final Comparator<Waiter<?>> NEWEST_FIRST =
      comparingLong((Waiter<?> waiter) -> -waiter.sinceMillis).thenComparing(waiter -> waiter.key);

  final String key;
  final boolean isOffer;
  final int size;
  final T details;
  final long sinceMillis;

  /** It is null if the rules have failed to say, and the waiter then meets nobody. */
  final @Nullable String pool;

  final double rating;

  /** When it is next looked at or, once it has been proposed, read again. */
  long dueMillis;

  /** When it next starts to take a short match, or gives up. */
  long deadlineMillis;

  int proposals;

  Waiter(
      String key,
      boolean isOffer,
      int size,
      T details,
      long sinceMillis,
      @Nullable String pool,
      double rating) {
    this.key = key;
    this.isOffer = isOffer;
    this.size = size;
    this.details = details;
    this.sinceMillis = sinceMillis;
    this.pool = pool;
    this.rating = rating;
  }

  /** A bound for a search, which sorts before every waiter of this one's rating. */
  Waiter<T> beforeItsRating() {
    return new Waiter<>("", isOffer, size, details, Long.MIN_VALUE, pool, rating);
  }
}
