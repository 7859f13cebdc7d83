package io.sgs.leaderboards;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One season of a {@link Leaderboard}. It is only a handle, so a task or any stored object may keep
 * it. Each call reads the world as the caller's transaction sees it, own submits included.
 *
 * <p>Once a season has ended, only {@link Leaderboard#remove} changes it. An hour after it stops
 * being {@linkplain Leaderboard#keepingSeasons kept}, all methods but {@link #number} throw {@code
 * IllegalStateException}. A count or a rank outside its stated range is an {@code
 * IllegalArgumentException}.
 */
public final class Season implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_PAGE = 1000;

  private final String board;
  private final int number;

  Season(String board, int number) {
    this.board = board;
    this.number = number;
  }

  /** Seasons are numbered from 1, with no gaps. */
  public int number() {
    return number;
  }

  /** When the season began. The first begins when its board is first stored. */
  public Instant start() {
    StoredSeason stored = stored();
    return stored == null ? Leaderboard.now() : stored.start;
  }

  /** When the season ended or will end, or null if it has no end. That instant is not in it. */
  public @Nullable Instant end() {
    StoredSeason stored = stored();
    // An end that an earlier build set does not count if this build never resets the board.
    boolean endless =
        LocalBoards.get().resetsOf(board) == null && stored == StoredSeason.current(board);
    return stored == null || endless ? null : stored.end();
  }

  /** How many players have a score. */
  public int size() {
    StoredSeason stored = stored();
    return stored == null ? 0 : stored.size();
  }

  /** The best players, best first. The count is from 0 to 1,000. */
  public List<Standing> top(int count) {
    return range(1, count);
  }

  /** A player's rank and score, or null if they have none. */
  public @Nullable Standing standingOf(String player) {
    StoredSeason stored = stored();
    return stored == null || !Leaderboard.isPlayer(player) ? null : stored.standingOf(player);
  }

  /**
   * A player with those just above and below, in rank order. It is empty if the player has no
   * score.
   *
   * @param count the most on each side, from 0 to 500
   */
  public List<Standing> around(String player, int count) {
    checkCount(count, MAX_PAGE / 2);
    Standing own = standingOf(player);
    if (own == null) {
      return List.of();
    }
    int above = Math.min(count, own.rank() - 1);
    return page(own.rank() - above, above + 1 + count);
  }

  /** The player at a rank, which is at least 1, or null if there are fewer players. */
  public @Nullable Standing at(int rank) {
    List<Standing> one = range(rank, 1);
    return one.isEmpty() ? null : one.get(0);
  }

  /**
   * The players from a rank on, in rank order. The list is shorter where the board ends.
   *
   * @param firstRank at least 1
   * @param count from 0 to 1,000
   */
  public List<Standing> range(int firstRank, int count) {
    if (firstRank < 1) {
      throw new IllegalArgumentException(
          "There is no rank %d. The best rank is 1.".formatted(firstRank));
    }
    checkCount(count, MAX_PAGE);
    return page(firstRank, count);
  }

  private List<Standing> page(int firstRank, int count) {
    StoredSeason stored = stored();
    return stored == null ? List.of() : stored.range(firstRank, count);
  }

  private static void checkCount(int count, int most) {
    if (count < 0 || count > most) {
      throw new IllegalArgumentException(
          "The count is %d, but must be from 0 to %d. Read more in pages, with range."
              .formatted(count, most));
    }
  }

  /** Returns null for a board that has stored nothing yet. */
  private @Nullable StoredSeason stored() {
    StoredSeason stored = StoredSeason.find(board, number);
    if (stored == null && StoredSeason.current(board) != null) {
      throw new IllegalStateException(
          "The %s is no longer kept. Read it sooner, or raise keepingSeasons.".formatted(this));
    }
    return stored;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Season season && board.equals(season.board) && number == season.number;
  }

  @Override
  public int hashCode() {
    return 31 * board.hashCode() + number;
  }

  @Override
  public String toString() {
    return "season " + number + " of the leaderboard " + board;
  }
}
