package io.sgs.testkit.leaderboards;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import io.sgs.testkit.TestServer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A game on the core API whose one board is chosen by the test, as if by a build. */
public final class RankedGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<String, Leaderboard> BUILDS = new ConcurrentHashMap<>();

  /** What the callback saw of a season. */
  record Reward(int season, int size, List<Standing> best) implements Serializable {}

  private static final class Rewards implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    final ArrayList<Reward> given = new ArrayList<>();
  }

  /** Has the server's next boot include this board. */
  static Leaderboard deploy(TestServer server, Leaderboard board) {
    String build = UUID.randomUUID().toString();
    BUILDS.put(build, board);
    server.set("build", build);
    return board;
  }

  static void reward(Season season) {
    rewards().add(new Reward(season.number(), season.size(), season.top(3)));
  }

  static List<Reward> rewards() {
    return AppContext.getDataManager()
        .findOrCreateBinding("rewards", Rewards.class, Rewards::new)
        .given;
  }

  @Override
  public void initialize(Properties settings) {
    rewards().clear();
  }

  @Override
  public void started(Properties settings) {
    Leaderboard board = BUILDS.get(settings.getProperty("build", ""));
    if (board != null) {
      board.booted();
    }
  }

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    return null;
  }
}
