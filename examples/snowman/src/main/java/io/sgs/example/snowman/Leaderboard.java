package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ScalableHashMap;
import io.sgs.app.util.ScalableSortedMap;
import java.io.Serializable;
import java.util.List;

/**
 * Everyone's wins and losses. This object never changes, and each scalable map is many small
 * objects, so matches that end together seldom conflict.
 */
final class Leaderboard implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String BINDING = "leaderboard";
  private static final int TOP = 10;

  private final ManagedReference<ScalableHashMap<String, Score>> byName =
      AppContext.getDataManager().createReference(new ScalableHashMap<>());

  /** Only the keys matter. */
  private final ManagedReference<ScalableSortedMap<Score, Boolean>> ranking =
      AppContext.getDataManager().createReference(new ScalableSortedMap<>());

  static void create() {
    AppContext.getDataManager().setBinding(BINDING, new Leaderboard());
  }

  static Leaderboard get() {
    return (Leaderboard) AppContext.getDataManager().getBinding(BINDING);
  }

  void add(String name, boolean won) {
    Score before = scoreOf(name);
    Score after = before.after(won);
    byName.get().put(name, after);
    ranking.get().remove(before);
    ranking.get().put(after, true);
  }

  Score scoreOf(String name) {
    return byName.get().getOrDefault(name, new Score(name, 0, 0));
  }

  List<Score> top() {
    return ranking.get().keySet().stream().limit(TOP).toList();
  }
}
