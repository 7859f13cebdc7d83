package io.sgs.perf.process;

/** The load went wrong, or could not go on. The message is for the user. */
public final class LoadFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public LoadFailure(String message) {
    super(message);
  }

  public LoadFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
