package io.sgs.perf.overload;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.overload.AbusedGame.Move;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.wire.Frames;
import java.io.IOException;
import java.time.Duration;

/** Members of a busy channel that do not keep up. */
final class BadReaders {
  private static final int NEWS_PER_SECOND = 250;

  private BadReaders() {}

  private static Pacer announce(RawConnection announcer) {
    return new Pacer(
        "The announcer",
        NEWS_PER_SECOND,
        count -> announcer.send(Move.ANNOUNCE, count).expectScore(count));
  }

  static String deaf(ClientGroup group) throws IOException {
    RawConnection announcer = group.logIn(1).get(0);
    long others = group.gauges().sessions();
    for (RawConnection member : group.logIn(group.size)) {
      member.send(Move.JOIN_RELIABLE, 0).expectScore(1);
    }
    group.restartClock();
    try (Pacer news = announce(announcer)) {
      group.await("those who never read to be dropped", now -> now.sessions() <= others);
    }
    return "all dropped after %.1f s".formatted(group.seconds());
  }

  static String slow(ClientGroup group) throws IOException {
    RawConnection announcer = group.logIn(1).get(0);
    var members = group.logIn(group.size);
    for (RawConnection member : members) {
      member.send(Move.JOIN_UNRELIABLE, 0).expectScore(1);
    }
    long announced;
    long heard = 0;
    group.restartClock();
    try (Pacer news = announce(announcer)) {
      while (group.hasTime()) {
        for (RawConnection member : members) {
          member.read();
          heard++;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
      }
      announced = news.finish().getTotalCount() * members.size();
    }
    // Each is still connected, and a reliable message still reaches it.
    for (RawConnection member : members) {
      member.send(Move.PLAY, 0);
      while (member.read().opcode() != Frames.MESSAGE) {
        heard++;
      }
    }
    if (heard == announced) {
      throw new LoadFailure("The slow readers lost nothing. Give a longer --duration.");
    }
    return "none dropped; %d%% of unreliable messages shed"
        .formatted(100 - 100 * heard / announced);
  }
}
