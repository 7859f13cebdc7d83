package io.sgs.engine.classpath;

/** A running server cannot move to a build. The message is a sentence that says why. */
public final class RestartNeededException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RestartNeededException(String message) {
    super(message);
  }
}
