package io.sgs.perf;

/** The command line asks for something that cannot be. The message is for the user. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  static void unless(boolean condition, String message) {
    if (!condition) {
      throw new UsageException(message);
    }
  }
}
