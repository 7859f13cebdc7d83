package io.sgs.perf.overload;

import io.sgs.perf.overload.AbusedGame.Move;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** The ways to abuse a server, each with its full number of culprits and its time in seconds. */
public enum Case {
  FLOOD(1, 5),
  DEAF(1000, 0),
  SLOW(10, 15),
  PARTIAL(19_000, 0),
  DRIP(19_000, 0),
  SILENT(19_000, 0),
  LOGINS(19_000, 3),
  FULL(100_000, 2),
  SPIN(4, 5),
  RECURSE(4, 5),
  CONFLICT(16, 5),
  OVERSIZE(4, 5),
  BREED(1, 10),
  TWICE(200, 120);

  public final int clients;
  public final Duration duration;

  Case(int clients, int seconds) {
    this.clients = clients;
    this.duration = Duration.ofSeconds(seconds);
  }

  /** Returns what became of the culprits. */
  String inflict(ClientGroup group, int leastPercentOfPeak) throws IOException {
    return switch (this) {
      case FLOOD -> Floods.flood(group);
      case TWICE -> Floods.twice(group, leastPercentOfPeak);
      case DEAF -> BadReaders.deaf(group);
      case SLOW -> BadReaders.slow(group);
      case PARTIAL -> IdleConnections.partial(group);
      case DRIP -> IdleConnections.drip(group);
      case SILENT -> IdleConnections.silent(group);
      case LOGINS -> IdleConnections.logins(group);
      case FULL -> IdleConnections.full(group);
      case SPIN -> BadTasks.lasting(group, Move.SPIN);
      case BREED -> BadTasks.lasting(group, Move.BREED);
      case CONFLICT -> BadTasks.conflicting(group);
      case RECURSE -> BadTasks.failing(group, Move.RECURSE);
      case OVERSIZE -> BadTasks.failing(group, Move.STORE_TOO_LARGE, Move.STORE_TOO_DEEP);
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
