package io.sgs.wire.rooms;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The state packets that one client has not acknowledged, and whether it should get another. A
 * client that falls behind gets fewer packets, so that no queue builds up in front of it.
 */
final class SentPackets {
  /** How much longer than the best round trip a packet may take before the next ones wait. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

  private static final long FIRST_ROUND_TRIP_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
  private static final int RING = 32;

  /** One packet's tick, and the rising indexes of the entities that it carried. */
  static final class Sent {
    long sentNanos;
    long tick;
    int[] indexes = {};
    int size;

    void add(int index) {
      if (size == indexes.length) {
        indexes = Arrays.copyOf(indexes, 16 + 2 * size);
      }
      indexes[size++] = index;
    }
  }

  long newest;
  long acknowledged;
  private long acknowledgedNanos;
  private long bestRoundTripNanos = FIRST_ROUND_TRIP_NANOS;

  /** Acknowledged packets are reused newest first, so the few in use stay in the cache. */
  private final ArrayDeque<Sent> spare = new ArrayDeque<>();

  private final @Nullable Sent[] ring = new Sent[RING];

  /** One place is always left for a probe. */
  boolean hasRoom(long nowNanos) {
    return newest == acknowledged
        || (newest - acknowledged < StateEncoder.MAX_IN_FLIGHT - 1
            && nowNanos - get(acknowledged + 1).sentNanos < bestRoundTripNanos + PATIENCE_NANOS);
  }

  Sent add(long nowNanos) {
    Sent sent = spare.isEmpty() ? new Sent() : spare.pop();
    sent.size = 0;
    sent.sentNanos = nowNanos;
    ring[(int) (++newest % RING)] = sent;
    return sent;
  }

  Sent get(long number) {
    return requireNonNull(ring[(int) (number % RING)]);
  }

  void acknowledge(long number, long arrivedNanos) {
    bestRoundTripNanos = Math.min(bestRoundTripNanos, arrivedNanos - get(number).sentNanos);
    while (acknowledged < number) {
      spare.push(get(++acknowledged));
    }
    acknowledgedNanos = arrivedNanos;
  }

  /** How long ago the newest acknowledgement came, which a client takes off its round trip. */
  long heldMillis(long nowNanos) {
    return acknowledged == 0 ? 0 : Math.max(0, nowNanos - acknowledgedNanos) / 1_000_000;
  }
}
