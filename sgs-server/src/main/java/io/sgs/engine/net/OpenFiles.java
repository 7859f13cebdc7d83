package io.sgs.engine.net;

import com.sun.management.UnixOperatingSystemMXBean;
import io.sgs.engine.runtime.QueuedLogger;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.slf4j.Logger;

/**
 * Divides the process's file descriptors, so that connections cannot take those that the store
 * needs.
 */
public final class OpenFiles {
  /**
   * These descriptors are kept for logs, backups, static files, the game's own files, and accepts
   * that overshoot the limit.
   */
  private static final int SPARE = 192;

  private static final int PER_EVENT_LOOP = 3;
  private static final int FEWEST_CONNECTIONS = 16;

  private static final Logger log = QueuedLogger.of(OpenFiles.class);

  private OpenFiles() {}

  /** Returns the number of connections that was asked for, or as many as fit if that is less. */
  public static int connectionLimit(Optional<Integer> wanted, int storeFiles, int eventLoops) {
    if (!(ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix)
        || unix.getMaxFileDescriptorCount() <= 0) {
      return wanted.orElse(Integer.MAX_VALUE);
    }
    long limit = unix.getMaxFileDescriptorCount();
    long reserve =
        unix.getOpenFileDescriptorCount()
            + storeFiles
            + PER_EVENT_LOOP * (eventLoops + 1L)
            + ConnectionLimit.MAX_OVERFLOW
            + SPARE;
    int room = (int) Math.min(Integer.MAX_VALUE, Math.max(FEWEST_CONNECTIONS, limit - reserve));
    if (wanted.orElse(FEWEST_CONNECTIONS) > limit - reserve) {
      log.warn(
          "This process may open {} files and keeps {} in reserve, so it takes only {} connections. Raise the limit (ulimit -n, or LimitNOFILE under systemd).",
          limit,
          reserve,
          Math.min(room, wanted.orElse(room)));
    }
    return Math.min(room, wanted.orElse(room));
  }
}
