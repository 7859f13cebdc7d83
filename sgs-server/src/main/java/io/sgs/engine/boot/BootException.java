package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.world.UpgradeException;
import org.jspecify.annotations.Nullable;

/**
 * The server cannot start or go on. The message is one line; there is a cause only if its stack is
 * worth showing.
 */
public final class BootException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean worldUnreadable;

  public BootException(String message) {
    this(message, null);
  }

  BootException(String message, @Nullable Throwable cause) {
    this(message, cause, false);
  }

  private BootException(String message, @Nullable Throwable cause, boolean worldUnreadable) {
    super(message.replaceAll("\\s*\\R\\s*", " "), cause);
    this.worldUnreadable = worldUnreadable;
  }

  static BootException unreadableWorld(String message) {
    return new BootException(message, null, true);
  }

  /** Whether the build was refused because it cannot read the stored world. */
  public boolean isWorldUnreadable() {
    return worldUnreadable;
  }

  /** Game code's exception, without a full stop, for use inside a sentence. */
  static String quote(Throwable failure) {
    return failure.toString().replaceFirst("[.\\s]+$", "");
  }

  static BootException inMigration(String name, Throwable failure) {
    boolean located = failure instanceof UpgradeException;
    Throwable cause = located ? requireNonNull(failure.getCause()) : failure;
    return new BootException(
        "%s failed%s: %s. Its earlier slices are kept. Correct it, and the next boot carries on from there."
            .formatted(name, located ? " " + failure.getMessage() : "", quote(cause)),
        cause);
  }

  static BootException inEventLoop(Throwable failure) {
    return new BootException(
        "The server stopped, as an event loop failed: %s. Nothing acknowledged is lost. Start it again; the stack in the log shows which code is at fault."
            .formatted(quote(failure)),
        failure);
  }

  /** Describes a failure of the engine's, with its stack unless it explains itself. */
  static BootException stopped(Throwable failure) {
    if (failure instanceof BootException described) {
      return described;
    }
    if (failure instanceof OutOfMemoryError) {
      return new BootException(
          "The server ran out of memory (%s), and stopped. Nothing acknowledged is lost. Raise -Xmx, or find the game code that holds too much."
              .formatted(failure.getMessage()),
          failure);
    }
    if (failure instanceof StoreFailedException
        || (failure instanceof EngineFailure && failure.getCause() == null)) {
      return new BootException(requireNonNull(failure.getMessage()));
    }
    return new BootException("The server stopped: " + failure, failure);
  }
}
