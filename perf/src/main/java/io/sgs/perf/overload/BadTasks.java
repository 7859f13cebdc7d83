package io.sgs.perf.overload;

import io.sgs.perf.overload.AbusedGame.Move;
import java.io.IOException;
import java.util.List;

/** Players who set off bugs in the game. */
final class BadTasks {
  private BadTasks() {}

  /** Each player makes a move that lasts for the whole duration. */
  static String lasting(ClientGroup group, Move move) throws IOException {
    List<RawConnection> players = group.logIn(group.size);
    group.restartClock();
    long untilMillis = System.currentTimeMillis() + group.duration.toMillis();
    for (RawConnection player : players) {
      player.send(move, untilMillis);
    }
    group.waitOutTheTime();
    for (RawConnection player : players) {
      player.expectScore(1);
    }
    return "each committed once";
  }

  static String conflicting(ClientGroup group) throws IOException {
    List<RawConnection> players = group.logIn(group.size);
    long rounds = 0;
    do {
      rounds++;
      for (int i = 0; i < players.size(); i++) {
        players.get(i).send(Move.CONFLICT, i);
      }
      for (RawConnection player : players) {
        player.expectScore(rounds);
      }
    } while (group.hasTime());
    return "%d committed; nobody starved".formatted(rounds * players.size());
  }

  /** A move that fails must not score, and the player's next must. */
  static String failing(ClientGroup group, Move... moves) throws IOException {
    List<RawConnection> players = group.logIn(group.size);
    long rounds = 0;
    do {
      rounds++;
      for (RawConnection player : players) {
        for (Move move : moves) {
          player.send(move, 0);
        }
        player.send(Move.PLAY, 0);
      }
      for (RawConnection player : players) {
        player.expectScore(rounds);
      }
    } while (group.hasTime());
    return "%d failed and left no trace".formatted(rounds * players.size() * moves.length);
  }
}
