package io.sgs.launcher.dev;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.web.HttpException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Moves a world's wall time and application time forward together. Any thread may use it. */
final class GameTime {
  static final Duration LONGEST_MOVE = Duration.ofDays(366);
  static final Duration FURTHEST_AHEAD = Duration.ofDays(36_500);

  private final DevClock clock;

  @GuardedBy("this")
  private @Nullable WorldNote note;

  @GuardedBy("this")
  private @Nullable Engine engine;

  GameTime(DevClock clock) {
    this.clock = clock;
  }

  /** Sets the clock to the time of the world that is about to boot. */
  synchronized WorldNote enter(Path root) {
    WorldNote entered = WorldNote.of(root);
    note = entered;
    clock.setAhead(entered.aheadMillis());
    return entered;
  }

  /** The engine is null while none is running. */
  synchronized void setEngine(@Nullable Engine running) {
    engine = running;
  }

  /** Returns a sentence that says what time it is now. */
  synchronized String advance(long millis) {
    if (engine == null || note == null) {
      throw new HttpException(
          HttpResponseStatus.CONFLICT, "The game is not running, so its clock cannot move.");
    }
    WorldNote moved = note.movedBy(millis);
    if (moved.aheadMillis() > FURTHEST_AHEAD.toMillis()) {
      throw new HttpException(
          HttpResponseStatus.CONFLICT,
          "A world's clock can be at most 100 years ahead. Move it less far.");
    }
    try {
      moved.write();
    } catch (IOException failure) {
      throw new HttpException(
          HttpResponseStatus.INTERNAL_SERVER_ERROR,
          "Cannot store the new time (%s). Check the data folder.".formatted(failure));
    }
    note = moved;
    clock.setAhead(moved.aheadMillis());
    engine.advanceClock(millis);
    return "The game's time is now %s."
        .formatted(Instant.ofEpochMilli(clock.wallMillis()).truncatedTo(ChronoUnit.SECONDS));
  }
}
