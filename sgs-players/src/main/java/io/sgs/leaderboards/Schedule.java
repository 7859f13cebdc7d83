package io.sgs.leaderboards;

import static java.util.Objects.requireNonNull;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * When a leaderboard's seasons end, by the calendar and the clocks of a time zone.
 *
 * <p>A time that daylight saving skips comes later by the length of the gap, so 02:30 becomes
 * 03:30. A time that occurs twice counts the first time.
 */
public final class Schedule {
  private final Predicate<LocalDate> days;
  private final LocalTime time;
  private final ZoneId zone;

  private Schedule(Predicate<LocalDate> days, LocalTime time, ZoneId zone) {
    this.days = days;
    this.time = requireNonNull(time, "time");
    this.zone = requireNonNull(zone, "zone");
  }

  /** Every day at this time. */
  public static Schedule daily(LocalTime time, ZoneId zone) {
    return new Schedule(date -> true, time, zone);
  }

  /** Every week on this day, at this time. */
  public static Schedule weekly(DayOfWeek day, LocalTime time, ZoneId zone) {
    requireNonNull(day, "day");
    return new Schedule(date -> date.getDayOfWeek() == day, time, zone);
  }

  /**
   * Every month on this day, at this time. A month that is too short uses its last day.
   *
   * @throws IllegalArgumentException if the day is not from 1 to 31
   */
  public static Schedule monthly(int day, LocalTime time, ZoneId zone) {
    if (day < 1 || day > 31) {
      throw new IllegalArgumentException(
          "No month has a day %d. Give one from 1 to 31.".formatted(day));
    }
    return new Schedule(
        date -> date.getDayOfMonth() == Math.min(day, date.lengthOfMonth()), time, zone);
  }

  Instant firstAfter(Instant instant) {
    return resetsFrom(instant, 1).filter(instant::isBefore).findFirst().orElseThrow();
  }

  Instant lastAtOrBefore(Instant instant) {
    return resetsFrom(instant, -1).filter(each -> !each.isAfter(instant)).findFirst().orElseThrow();
  }

  /** The walk starts a day early, because a change of the clocks can move a reset over midnight. */
  private Stream<Instant> resetsFrom(Instant instant, int stepDays) {
    LocalDate first = LocalDate.ofInstant(instant, zone).minusDays(stepDays);
    return Stream.iterate(first, date -> date.plusDays(stepDays))
        .filter(days)
        .map(date -> ZonedDateTime.of(date, time, zone).toInstant());
  }
}
