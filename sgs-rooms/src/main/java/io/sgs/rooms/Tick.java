package io.sgs.rooms;

import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;

/** One step of a room. */
public final class Tick {
  private final long number;
  private final int perSecond;
  private final long wallMillis;
  private final RandomGenerator random;

  Tick(long number, int perSecond, long wallMillis, RandomGenerator random) {
    this.number = number;
    this.perSecond = perSecond;
    this.wallMillis = wallMillis;
    this.random = random;
  }

  /** Counts the room's ticks from 1. A tick that a late room skips has no number. */
  public long number() {
    return number;
  }

  /** The length of each of the room's ticks, which never varies. */
  public float seconds() {
    return 1f / perSecond;
  }

  /** The length of all ticks so far. It stands still while the server is down. */
  public Duration elapsed() {
    return Duration.ofSeconds(number).dividedBy(perSecond);
  }

  /** The wall clock as this tick began. */
  public Instant now() {
    return Instant.ofEpochMilli(wallMillis);
  }

  /** The room's source of randomness, which a test can seed. It is not for secrets. */
  public RandomGenerator random() {
    return random;
  }
}
