package io.sgs.rooms.client;

import io.sgs.wire.rooms.StateDecoder;
import java.util.concurrent.TimeUnit;

/** Measures the round trip and the loss, each as a moving average. */
final class LinkQuality {
  private static final double ROUND_TRIP_SMOOTHING = 0.1;
  private static final double LOSS_SMOOTHING = 0.01;
  private static final int RING = 64;

  // These say when each of the last few packets was first acknowledged.
  private final long[] numbers = new long[RING];
  private final long[] acknowledgedNanos = new long[RING];

  double roundTripNanos;
  double loss;

  void acknowledging(long number, long nowNanos) {
    int at = (int) (number % RING);
    if (numbers[at] != number) {
      numbers[at] = number;
      acknowledgedNanos[at] = nowNanos;
    }
  }

  void arrived(StateDecoder.Packet packet, long nowNanos) {
    for (int i = 0; i <= packet.lost(); i++) {
      loss += LOSS_SMOOTHING * ((i < packet.lost() ? 1 : 0) - loss);
    }
    int at = (int) (packet.base() % RING);
    if (packet.base() > 0 && numbers[at] == packet.base()) {
      long sample =
          Math.max(
              0,
              nowNanos
                  - acknowledgedNanos[at]
                  - TimeUnit.MILLISECONDS.toNanos(packet.heldMillis()));
      roundTripNanos +=
          (roundTripNanos == 0 ? 1 : ROUND_TRIP_SMOOTHING) * (sample - roundTripNanos);
    }
  }
}
