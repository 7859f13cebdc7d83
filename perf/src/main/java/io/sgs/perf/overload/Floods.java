package io.sgs.perf.overload;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.overload.AbusedGame.Move;
import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** Players who send more than the server can take, and read all that it answers. */
final class Floods {
  private static final int BATCH = 512;

  /** The first also warm the server up. At one depth alone the peak would come out too low. */
  private static final List<Integer> PEAK_IN_FLIGHT = List.of(64, 64, 128, 256, 512);

  private static final Duration LONGEST_PEAK = Duration.ofSeconds(4);
  private static final Duration REST = Duration.ofMillis(2);

  private final ByteBuffer moves = RawConnection.moves(Move.PLAY, 0, BATCH);
  private final ByteBuffer scores = ByteBuffer.allocateDirect(64 << 10);
  private final List<RawConnection> players;
  private final long[] sentBytes;
  private final long[] readBytes;

  /** How many moves a player should have sent by now. */
  private interface Demand {
    long moves(long answered, double seconds);
  }

  private Floods(ClientGroup group) throws IOException {
    players = group.logIn(group.size);
    sentBytes = new long[group.size];
    readBytes = new long[group.size];
    for (RawConnection player : players) {
      player.channel.setOption(StandardSocketOptions.SO_SNDBUF, 64 << 10).configureBlocking(false);
    }
  }

  static String flood(ClientGroup group) throws IOException {
    var flood = new Floods(group);
    double rate = flood.run(group.duration, (answered, seconds) -> Integer.MAX_VALUE);
    flood.awaitEveryAnswer();
    return "slowed to %,.0f messages/s; none lost".formatted(rate);
  }

  static String twice(ClientGroup group, int leastPercent) throws IOException {
    var flood = new Floods(group);
    Duration trial = Comparators.min(group.duration, LONGEST_PEAK);
    double peak = 0;
    for (int inFlight : PEAK_IN_FLIGHT) {
      peak = Math.max(peak, flood.run(trial, (answered, seconds) -> answered + inFlight));
    }
    double each = 2 * peak / group.size;
    long before = Longs.max(flood.sentBytes) / RawConnection.MOVE_BYTES;
    double held =
        flood.run(group.duration, (answered, seconds) -> before + (long) (each * seconds));
    String result =
        "held %,.0f messages/s, %.0f%% of the peak of %,.0f"
            .formatted(held, 100 * held / peak, peak);
    if (100 * held < leastPercent * peak) {
      throw new LoadFailure("The server only " + result + ".");
    }
    return result;
  }

  /** Returns the answers a second. */
  private double run(Duration duration, Demand demand) throws IOException {
    long start = System.nanoTime();
    long answeredBytes = 0;
    while (System.nanoTime() - start < duration.toNanos()) {
      double seconds = (System.nanoTime() - start) / 1e9;
      for (int i = 0; i < players.size(); i++) {
        answeredBytes += read(i);
        write(
            i,
            demand.moves(readBytes[i] / RawConnection.SCORE_BYTES, seconds)
                * RawConnection.MOVE_BYTES);
      }
      Uninterruptibles.sleepUninterruptibly(REST);
    }
    return answeredBytes * 1e9 / RawConnection.SCORE_BYTES / (double) (System.nanoTime() - start);
  }

  private int read(int player) throws IOException {
    int bytes = players.get(player).channel.read(scores.clear());
    if (bytes < 0) {
      throw new LoadFailure("A fast sender was dropped.");
    }
    readBytes[player] += bytes;
    return bytes;
  }

  private void write(int player, long upToBytes) throws IOException {
    int from = (int) (sentBytes[player] % RawConnection.MOVE_BYTES);
    long to = Math.min(moves.capacity(), from + upToBytes - sentBytes[player]);
    if (to > from) {
      sentBytes[player] += players.get(player).channel.write(moves.limit((int) to).position(from));
    }
  }

  private void awaitEveryAnswer() throws IOException {
    long deadline = System.nanoTime() + RawConnection.PATIENCE.toNanos();
    for (int i = 0; i < players.size(); i++) {
      while (readBytes[i] != sentBytes[i] / RawConnection.MOVE_BYTES * RawConnection.SCORE_BYTES) {
        if (System.nanoTime() - deadline > 0) {
          throw new LoadFailure("A fast sender's messages were not each answered once.");
        }
        if (read(i) == 0) {
          Uninterruptibles.sleepUninterruptibly(REST);
        }
      }
    }
  }
}
