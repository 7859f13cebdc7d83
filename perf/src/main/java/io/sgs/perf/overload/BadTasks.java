package io.sgs.perf.overload;

import io.sgs.perf.overload.AbusedGame.Move;
import java.io.IOException;
import java.util.List;

/** Players who set off bugs in the game. */
final class BadTasks {
  private BadTasks() {}

  /** Each player makes a move that lasts for the whole duration. */
  static String lasting(Mob mob, Move move) throws IOException {
    List<Wire> players = mob.logIn(mob.size);
    mob.restartClock();
    long untilMillis = System.currentTimeMillis() + mob.duration.toMillis();
    for (Wire player : players) {
      player.send(move, untilMillis);
    }
    mob.waitOutTheTime();
    for (Wire player : players) {
      player.expectScore(1);
    }
    return "each committed once";
  }

  static String conflicting(Mob mob) throws IOException {
    List<Wire> players = mob.logIn(mob.size);
    long rounds = 0;
    do {
      rounds++;
      for (int i = 0; i < players.size(); i++) {
        players.get(i).send(Move.CONFLICT, i);
      }
      for (Wire player : players) {
        player.expectScore(rounds);
      }
    } while (mob.hasTime());
    return "%d committed; nobody starved".formatted(rounds * players.size());
  }

  /** A move that fails must not score, and the player's next must. */
  static String failing(Mob mob, Move... moves) throws IOException {
    List<Wire> players = mob.logIn(mob.size);
    long rounds = 0;
    do {
      rounds++;
      for (Wire player : players) {
        for (Move move : moves) {
          player.send(move, 0);
        }
        player.send(Move.PLAY, 0);
      }
      for (Wire player : players) {
        player.expectScore(rounds);
      }
    } while (mob.hasTime());
    return "%d failed and left no trace".formatted(rounds * players.size() * moves.length);
  }
}
