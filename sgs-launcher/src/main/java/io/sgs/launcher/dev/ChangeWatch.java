package io.sgs.launcher.dev;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells when some files have changed and then stayed as they are. The stamp that counts as handled
 * is taken before the caller reads the files, so a save during a compile is a new change.
 */
final class ChangeWatch {
  /**
   * How long the files must stay as they are.
   *
   * @param afterRemoval applies while there are fewer files than at the last change
   */
  record Quiet(Duration usual, Duration afterRemoval) {
    static final Quiet EDITOR = new Quiet(Duration.ofMillis(40), Duration.ofMillis(200));

    /** A build tool deletes stale classes first, and writes nothing while it compiles. */
    static final Quiet BUILD_TOOL = new Quiet(Duration.ofMillis(400), Duration.ofSeconds(3));
  }

  private final Supplier<FileStamp> files;
  private final Quiet quiet;
  private FileStamp handled;
  private FileStamp seen;
  private long seenSinceNanos;

  /** The files count as handled as they are now. */
  ChangeWatch(Supplier<FileStamp> files, Quiet quiet) {
    this.files = files;
    this.quiet = quiet;
    handled = files.get();
    seen = handled;
  }

  /** Returns, once for each change, the time at which it was first seen in its final form. */
  @Nullable Long poll(long nowNanos) {
    FileStamp now = files.get();
    if (!now.equals(seen)) {
      seen = now;
      seenSinceNanos = nowNanos;
    }
    Duration needed = now.files() < handled.files() ? quiet.afterRemoval : quiet.usual;
    if (now.equals(handled) || nowNanos - seenSinceNanos < needed.toNanos()) {
      return null;
    }
    handled = now;
    return seenSinceNanos;
  }

  /** Whether a change waits, settled or not. */
  boolean hasChanged() {
    return !files.get().equals(handled);
  }
}
