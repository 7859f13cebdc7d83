package io.sgs.engine.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.web.HttpException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;

/** Turns logins away, and stops the server when the last player has left or the time is up. */
final class Drain {
  private static final Logger log = QueuedLogger.of(Drain.class);

  private final Sessions sessions;
  private final NodeControl node;
  private final Runnable stop;
  private final LongSupplier nanoTime;

  @GuardedBy("this")
  private boolean on;

  @GuardedBy("this")
  private boolean stopped;

  @GuardedBy("this")
  private long deadlineNanos;

  Drain(Sessions sessions, NodeControl node, Runnable stop, LongSupplier nanoTime) {
    this.sessions = sessions;
    this.node = node;
    this.stop = stop;
    this.nanoTime = nanoTime;
  }

  synchronized String begin(long seconds) {
    on = true;
    deadlineNanos = nanoTime.getAsLong() + TimeUnit.SECONDS.toNanos(seconds);
    return logged(node.drain(Duration.ofSeconds(seconds)));
  }

  synchronized String cancel() {
    if (stopped) {
      throw new HttpException(HttpResponseStatus.CONFLICT, "The server has begun to stop.");
    }
    on = false;
    node.reopen();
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
    if (on && !stopped && (sessions.count() == 0 || nanoTime.getAsLong() - deadlineNanos >= 0)) {
      stopped = true;
      stop.run();
    }
  }

  private static String logged(String line) {
    log.info("{}", line);
    return line;
  }
}
