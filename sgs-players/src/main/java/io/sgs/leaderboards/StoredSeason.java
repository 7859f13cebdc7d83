package io.sgs.leaderboards;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.TaskManager;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/*
 * One season's dates and scores. Every submit reads this object, and none changes it. The names are:
 *
 *   sgs.leaderboards/wins        the current season
 *   sgs.leaderboards/wins/3      season 3, until it is dropped
 *   sgs.leaderboards/wins/3/ann  the Place of a player in that season's tree
 *
 * A reset binds the first name anew. So a submit that races with a reset either commits before it,
 * or runs again in the new season.
 */
final class StoredSeason implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String PREFIX = "sgs.leaderboards/";

  private final String board;
  final int number;
  final boolean lowestFirst;
  final Instant start;

  /** The number of the oldest season that is kept while this one is current. */
  final int oldestKept;

  final ManagedReference<Branch> root;
  private @Nullable Instant end;

  private StoredSeason(
      String board, int number, boolean lowestFirst, Instant start, int oldestKept) {
    this.board = board;
    this.number = number;
    this.lowestFirst = lowestFirst;
    this.start = start;
    this.oldestKept = oldestKept;
    root = data().createReference(Branch.emptyRoot());
  }

  static @Nullable StoredSeason current(String board) {
    return data().findBinding(PREFIX + board, StoredSeason.class);
  }

  static @Nullable StoredSeason find(String board, int number) {
    return data().findBinding(seasonName(board, number), StoredSeason.class);
  }

  static StoredSeason first(String board, boolean lowestFirst, Instant start) {
    return new StoredSeason(board, 1, lowestFirst, start, 1).makeCurrent();
  }

  /** Ends this season, and returns the one that follows. */
  StoredSeason next(boolean nextLowestFirst, Instant nextStart, int keptSeasons) {
    TaskManager tasks = AppContext.getTaskManager();
    tasks.scheduleTask(new RewardTask(board, number));
    int nextOldest = Math.max(oldestKept, number + 1 - keptSeasons);
    for (int old = oldestKept; old < nextOldest; old++) {
      tasks.scheduleTask(new DropTask(board, old), DropTask.DELAY_MILLIS);
    }
    return new StoredSeason(board, number + 1, nextLowestFirst, nextStart, nextOldest)
        .makeCurrent();
  }

  private StoredSeason makeCurrent() {
    data().setBinding(PREFIX + board, this);
    data().setBinding(seasonName(board, number), this);
    return this;
  }

  @Nullable Instant end() {
    return end;
  }

  void endAt(Instant due) {
    if (!due.equals(end)) {
      end = due;
      AppContext.getTaskManager().scheduleTaskAt(new ResetTask(board, due), due);
    }
  }

  /** Gives a newcomer {@code score}, and anyone else what {@code change} makes of their own. */
  void submit(String player, long score, LongUnaryOperator change) {
    String name = placeName(board, number, player);
    Place place = data().findBinding(name, Place.class);
    if (place == null) {
      data().setBinding(name, tree().add(player, flip(score)));
      return;
    }
    long key = flip(change.applyAsLong(flip(place.key)));
    if (key != place.key) {
      tree().move(player, place, key);
    }
  }

  void remove(String player) {
    Place place = removePlace(board, number, player);
    if (place != null) {
      tree().remove(place);
    }
  }

  int size() {
    return root.get().players();
  }

  @Nullable Standing standingOf(String player) {
    Place place = data().findBinding(placeName(board, number, player), Place.class);
    return place == null ? null : new Standing(tree().ahead(place) + 1, player, flip(place.key));
  }

  List<Standing> range(int firstRank, int count) {
    List<Standing> page = new ArrayList<>();
    root.get()
        .visit(
            firstRank - 1,
            count,
            (player, key) -> page.add(new Standing(firstRank + page.size(), player, flip(key))));
    return List.copyOf(page);
  }

  /** Removes this object and its name. The tree and the places are left to the caller. */
  void drop() {
    data().removeBinding(seasonName(board, number));
    data().removeObject(this);
  }

  /** Removes a player's place, but not their entry in the tree, and returns it. */
  static @Nullable Place removePlace(String board, int number, String player) {
    String name = placeName(board, number, player);
    Place place = data().findBinding(name, Place.class);
    if (place != null) {
      data().removeBinding(name);
      data().removeObject(place);
    }
    return place;
  }

  /** Turns a score into a key of the tree, which puts the least first, or a key into its score. */
  private long flip(long value) {
    return lowestFirst ? value : -value;
  }

  private RankTree tree() {
    return new RankTree(root.get());
  }

  private static String seasonName(String board, int number) {
    return PREFIX + board + "/" + number;
  }

  private static String placeName(String board, int number, String player) {
    return PREFIX + board + "/" + number + "/" + player;
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
