package io.sgs.leaderboards;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Ranks players by score, at a cost that grows with the logarithm of their number. Of two players
 * with one score, the one who reached it first ranks higher.
 *
 * <p>This object is only the board's name and rules. It is immutable and is not stored, so keep it
 * in a constant. The scores are in the world, and change with the caller's transaction.
 */
public final class Leaderboard implements Feature {
  /** What a submit does to the score that a player already has. */
  public enum Scoring {
    /** Keeps the better of the two. */
    BEST,
    /** Replaces it. */
    LATEST,
    /** Adds to it. A sum stops at ±(2⁵³ − 1). */
    SUM
  }

  record Resets(Schedule schedule, Consumer<Season> ended) {}

  private static final Pattern NAME = Pattern.compile("[\\w.:-]{1,100}");
  private static final int MAX_PLAYER_LENGTH = 1000;

  /** A larger number cannot be sent as JSON, so one such score would fail every page it is on. */
  private static final long MAX_SCORE = (1L << 53) - 1;

  final String name;
  final @Nullable Resets resets;
  private final Scoring scoring;
  private final boolean lowestFirst;
  private final int keptSeasons;

  private Leaderboard(
      String name, Scoring scoring, boolean lowestFirst, @Nullable Resets resets, int keptSeasons) {
    this.name = name;
    this.scoring = scoring;
    this.lowestFirst = lowestFirst;
    this.resets = resets;
    this.keptSeasons = keptSeasons;
  }

  /**
   * Describes a board that ranks the highest score first, and never resets.
   *
   * @param name up to 100 ASCII letters, digits and {@code _.:-}. It is stored, so keep it.
   * @throws IllegalArgumentException if the name does not fit
   */
  public static Leaderboard of(String name, Scoring scoring) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' cannot name a leaderboard. Use up to 100 ASCII letters, digits and _.:-"
              .formatted(name));
    }
    return new Leaderboard(
        name, requireNonNull(scoring, "scoring"), false, null, Integer.MAX_VALUE);
  }

  /** Returns a board like this one on which a lower score is better, as for lap times. */
  public Leaderboard lowestFirst() {
    return new Leaderboard(name, scoring, true, resets, keptSeasons);
  }

  /**
   * Returns a board like this one that starts a new, empty season on a schedule. The game must
   * {@link Api#include} it, or call {@link #booted}.
   *
   * @param ended is called once for each season that has ended, in a transaction of its own. If it
   *     throws, that is rolled back and logged, as for any task.
   */
  public Leaderboard resetting(Schedule schedule, Consumer<Season> ended) {
    var next = new Resets(requireNonNull(schedule, "schedule"), requireNonNull(ended, "ended"));
    return new Leaderboard(name, scoring, lowestFirst, next, keptSeasons);
  }

  /**
   * Returns a board like this one that keeps only so many ended seasons. By default all are kept.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public Leaderboard keepingSeasons(int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "The leaderboard %s cannot keep %d seasons. Keep at least 1, which its rewards need."
              .formatted(name, count));
    }
    return new Leaderboard(name, scoring, lowestFirst, resets, count);
  }

  /**
   * Gives a player a score in the current season. A player whose score this leaves as it was keeps
   * their place among equals.
   *
   * @throws IllegalArgumentException if the player's id does not have 1 to 1,000 characters, or the
   *     score is not within ±(2⁵³ − 1)
   */
  public void submit(String player, long score) {
    if (!isPlayer(player)) {
      throw new IllegalArgumentException(
          "A player's id on a leaderboard has 1 to %d characters, and this has %d."
              .formatted(MAX_PLAYER_LENGTH, player.length()));
    } else if (score != limited(score)) {
      throw new IllegalArgumentException(
          "The score %d is not within ±%d, so no client could read it. Use a coarser unit."
              .formatted(score, MAX_SCORE));
    }
    StoredSeason running = running();
    StoredSeason season = running != null ? running : StoredSeason.first(name, lowestFirst, now());
    season.submit(
        player,
        score,
        old ->
            switch (scoring) {
              case BEST -> season.lowestFirst ? Math.min(old, score) : Math.max(old, score);
              case LATEST -> score;
              case SUM -> limited(old + score);
            });
  }

  /** Takes a player out of the current season and all kept ones. Those below move up a rank. */
  public void remove(String player) {
    StoredSeason season = running();
    while (season != null && isPlayer(player)) {
      season.remove(player);
      season = StoredSeason.find(name, season.number - 1);
    }
  }

  /** The season that a submit would go to now. A board that never resets has only season 1. */
  public Season current() {
    StoredSeason running = running();
    return new Season(name, running == null ? 1 : running.number);
  }

  /** Returns a season by its number, or null if it has not begun or is no longer kept. */
  public @Nullable Season season(int number) {
    StoredSeason running = running();
    boolean kept =
        running == null ? number == 1 : number >= running.oldestKept && number <= running.number;
    return kept ? new Season(name, number) : null;
  }

  /**
   * Tells this server of the board's schedule and callback. {@link Api#include} sees to that. A
   * game on the core API calls it from {@link io.sgs.app.AppListener#started}. A second call is
   * harmless.
   */
  @Override
  public void booted() {
    LocalBoards.get().addIfAbsent(this);
    StoredSeason running = running();
    if (resets != null) {
      Instant now = now();
      StoredSeason season = running != null ? running : StoredSeason.first(name, lowestFirst, now);
      // This node's clock may be a little behind that of the node that began the season. A start
      // that is further off came from a wrong clock, and must not keep the season running.
      boolean startIsSound = season.start.isBefore(now.plus(Duration.ofHours(1)));
      season.endAt(resets.schedule().firstAfter(startIsSound ? latest(now, season.start) : now));
    }
  }

  /**
   * Returns the current season, having ended the last one if it is due, or null if the board has
   * stored nothing. Every use comes through here, so none depends on how soon the reset task runs.
   */
  @Nullable StoredSeason running() {
    checkIncluded();
    StoredSeason season = StoredSeason.current(name);
    if (season == null) {
      return null;
    } else if (resets == null && season.lowestFirst != lowestFirst) {
      throw new IllegalStateException(
          "The leaderboard %s is stored with its %s score first. Keep that order, or use a new name."
              .formatted(name, season.lowestFirst ? "lowest" : "highest"));
    }
    Instant end = season.end();
    if (resets == null || end == null || now().isBefore(end)) {
      return season;
    }
    Instant start = latest(end, resets.schedule().lastAtOrBefore(now()));
    StoredSeason next = season.next(lowestFirst, start, keptSeasons);
    next.endAt(resets.schedule().firstAfter(now()));
    return next;
  }

  private void checkIncluded() {
    Leaderboard included = LocalBoards.get().find(name);
    if (included == null && resets != null) {
      throw new IllegalStateException(
          ("The leaderboard %s resets, but this server has not been told of it. Pass it to "
                  + "api.include in declare, or call its booted() from started. To use it in "
                  + "initialize or a migration, call its booted() there first.")
              .formatted(name));
    } else if (included != null && included != this) {
      throw new IllegalStateException(
          "Two leaderboards are named %s. Rename one, or use one constant everywhere."
              .formatted(name));
    }
  }

  static boolean isPlayer(String player) {
    return !player.isEmpty() && player.length() <= MAX_PLAYER_LENGTH;
  }

  static Instant now() {
    return AppContext.getTaskManager().now();
  }

  private static long limited(long score) {
    return Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score));
  }

  private static Instant latest(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }
}
