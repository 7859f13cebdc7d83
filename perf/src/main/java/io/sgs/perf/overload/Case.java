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
  String inflict(Mob mob, int leastPercentOfPeak) throws IOException {
    return switch (this) {
      case FLOOD -> Floods.flood(mob);
      case TWICE -> Floods.twice(mob, leastPercentOfPeak);
      case DEAF -> BadReaders.deaf(mob);
      case SLOW -> BadReaders.slow(mob);
      case PARTIAL -> Loiterers.partial(mob);
      case DRIP -> Loiterers.drip(mob);
      case SILENT -> Loiterers.silent(mob);
      case LOGINS -> Loiterers.logins(mob);
      case FULL -> Loiterers.full(mob);
      case SPIN -> BadTasks.lasting(mob, Move.SPIN);
      case BREED -> BadTasks.lasting(mob, Move.BREED);
      case CONFLICT -> BadTasks.conflicting(mob);
      case RECURSE -> BadTasks.failing(mob, Move.RECURSE);
      case OVERSIZE -> BadTasks.failing(mob, Move.STORE_TOO_LARGE, Move.STORE_TOO_DEEP);
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
