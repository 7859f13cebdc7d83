package io.sgs.leaderboards;

import io.sgs.app.CurrentServer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The boards that this server's build includes, by name. Stored tasks find their rules here. */
final class LocalBoards {
  private final Map<String, Leaderboard> boards = new ConcurrentHashMap<>();

  static LocalBoards get() {
    return CurrentServer.get().local(LocalBoards.class, LocalBoards::new);
  }

  void addIfAbsent(Leaderboard board) {
    boards.putIfAbsent(board.name, board);
  }

  @Nullable Leaderboard find(String name) {
    return boards.get(name);
  }

  /** Returns null unless this build resets the board. */
  Leaderboard.@Nullable Resets resetsOf(String name) {
    Leaderboard board = find(name);
    return board == null ? null : board.resets;
  }
}
