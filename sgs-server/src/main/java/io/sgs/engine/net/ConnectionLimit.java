package io.sgs.engine.net;

import io.sgs.engine.runtime.QueuedLogger;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;

/**
 * Counts a server's sockets. Sockets past the limit are accepted only to be told that the server is
 * full. While {@link #MAX_OVERFLOW} of them are open, new ones wait in the kernel, where they cost
 * no file descriptor.
 */
final class ConnectionLimit {
  static final int MAX_OVERFLOW = 128;
  static final String FULL = "The server is full. Try again later.";

  private static final Logger log = QueuedLogger.of(ConnectionLimit.class);

  private final int max;
  private final AtomicInteger open = new AtomicInteger();
  private final AtomicInteger admitted = new AtomicInteger();
  private final QuietLog refusals = new QuietLog(log, System::nanoTime);

  ConnectionLimit(int max) {
    this.max = max;
  }

  /** Counts a socket that has just been accepted. */
  void opened() {
    open.incrementAndGet();
  }

  boolean mayAccept() {
    return open.get() - MAX_OVERFLOW < max;
  }

  /** Admits an open socket if there is room for it, and returns whether there was. */
  boolean admit() {
    if (admitted.getAndUpdate(count -> count < max ? count + 1 : count) < max) {
      return true;
    }
    refusals.warn(
        () ->
            ("The server is full at %d connections, and refuses logins. Raise sgs.net.connections.max"
                    + " if it is set, and the limit on open files (ulimit -n, or LimitNOFILE under"
                    + " systemd).")
                .formatted(max),
        null);
    return false;
  }

  void closed(boolean wasAdmitted) {
    if (wasAdmitted) {
      admitted.decrementAndGet();
    }
    open.decrementAndGet();
  }
}
