package io.sgs.rooms.client;

/**
 * Says which moment of the room to show. It stays a little behind the newest packet, so that there
 * is nearly always a later state to move towards. All its times are in ticks.
 */
final class ViewClock {
  /** With this much in hand, one lost packet goes unnoticed. */
  private static final double DELAY = 2;

  private static final double SMOOTHING = 0.05;
  private static final double MAX_SPEED_CHANGE = 0.25;

  private final double snapDistance;
  private double offset; // This is the room's time less the local time, as packets arrive.
  private double jitter;
  private double localTime;

  /** The tick of the newest packet, or 0 before the first. */
  long newest;

  double time;

  ViewClock(int ticksPerSecond) {
    snapDistance = Math.max(DELAY, ticksPerSecond / 2.0);
  }

  void arrived(long tick, double local) {
    double deviation = tick - local - offset;
    if (newest == 0) {
      offset += deviation;
      time = tick - DELAY;
      localTime = local;
    } else if (Math.abs(deviation) > snapDistance) {
      offset += deviation;
    } else {
      offset += SMOOTHING * deviation;
      jitter += SMOOTHING * (Math.abs(deviation) - jitter);
    }
    newest = tick;
  }

  /** The clock runs a little fast or slow to stay in step, and never backwards. */
  void advance(double local) {
    double passed = local - localTime;
    localTime = local;
    double behind = local + offset - DELAY - 2 * jitter - (time + passed);
    double limit = MAX_SPEED_CHANGE * passed;
    double correction =
        behind > snapDistance ? behind : Math.max(-limit, Math.min(limit, behind * passed / 10));
    time = Math.min((double) newest, time + passed + correction);
  }
}
