package io.sgs.engine.schedule;

import io.sgs.engine.commit.ReadSet;
import io.sgs.engine.serial.Serializer;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What an event's failed attempts leave for the next. */
final class Retries {
  /** Which of the event's methods its attempts call. */
  enum Phase {
    RUN,
    GIVE_UP,
    ABANDON
  }

  final Map<Object, Object> keptResults = new HashMap<>();
  Phase phase = Phase.RUN;
  int conflicts;
  int failures;
  int gameFailures; // These are the failures that were no conflict, and no fault of the store.
  boolean timedOut;

  /**
   * The seed of the attempt that was suspended last. The next draws the same numbers, or a random
   * choice would be made again until it fell on an object that is cached.
   */
  OptionalLong randomSeed = OptionalLong.empty();

  /** What its attempts read before they lost, once it is to have priority. */
  @Nullable ReadSet lostReads;

  /** Why it failed for good, once it has. */
  @Nullable Throwable failure;

  /** The serializer of the build on which it failed. */
  @Nullable Serializer failedOn;
}
