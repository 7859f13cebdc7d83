package io.sgs.bootstrap;

/** A failure that is reported as one line, which names the cause and the fix. */
public final class LaunchException extends RuntimeException {
  final int exitStatus;

  LaunchException(String message) {
    this(message, 1);
  }

  LaunchException(String message, int exitStatus) {
    super(message);
    this.exitStatus = exitStatus;
  }
}
