package io.sgs.engine.runtime;

/**
 * A reason why the server cannot go on. Its message names the cause and the fix, and needs no
 * stack.
 */
public class EngineFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public EngineFailure(String message) {
    super(message);
  }

  public EngineFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
