package io.sgs.perf.process;

/** The command line asks for something that cannot be. The message is for the user. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }

  public static void unless(boolean condition, String message) {
    if (!condition) {
      throw new UsageException(message);
    }
  }

  /** Returns an option's value, if it is in this range. */
  public static int within(String option, int value, int least, int most) {
    unless(
        value >= least && value <= most,
        "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
    return value;
  }
}
