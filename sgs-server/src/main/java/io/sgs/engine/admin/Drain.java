package io.sgs.engine.admin;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.routing.Routing;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.web.HttpException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Turns logins away, and stops the server when the last player has left or the time is up. */
final class Drain {
  private static final Logger log = QueuedLogger.of(Drain.class);

  private final Sessions sessions;
  private final @Nullable Routing routing;
  private final Runnable stop;
  private final LongSupplier nanoTime;

  // Guarded by this.
  private boolean on;
  private boolean stopped;
  private long deadlineNanos;

  Drain(Sessions sessions, @Nullable Routing routing, Runnable stop, LongSupplier nanoTime) {
    this.sessions = sessions;
    this.routing = routing;
    this.stop = stop;
    this.nanoTime = nanoTime;
  }

  synchronized String begin(long seconds) {
    on = true;
    deadlineNanos = nanoTime.getAsLong() + TimeUnit.SECONDS.toNanos(seconds);
    if (routing != null) {
      routing.drain(Duration.ofSeconds(seconds));
      return logged(
          "Draining this node: logins and resumable sessions go to the others, and it stops once it is empty, or in %s s."
              .formatted(seconds));
    }
    sessions.setDraining(true);
    return logged(
        "Draining: logins are refused, and the server stops once it is empty, or in %s s."
            .formatted(seconds));
  }

  synchronized String cancel() {
    if (stopped) {
      throw new HttpException(HttpResponseStatus.CONFLICT, "The server has begun to stop.");
    }
    on = false;
    if (routing != null) {
      routing.reopen();
    } else {
      sessions.setDraining(false);
    }
    return logged("Logins are open.");
  }

  synchronized boolean isOn() {
    return on;
  }

  synchronized long secondsLeft() {
    return on
        ? Math.max(0, TimeUnit.NANOSECONDS.toSeconds(deadlineNanos - nanoTime.getAsLong()))
        : 0;
  }

  synchronized void stopIfDue() {
    if (on
        && !stopped
        && (sessions.live().count() == 0 || nanoTime.getAsLong() - deadlineNanos >= 0)) {
      stopped = true;
      stop.run();
    }
  }

  private static String logged(String line) {
    log.info("{}", line);
    return line;
  }
}
