package io.sgs.engine.net;

/** A certificate or key cannot be used. The message names the file, the cause and the fix. */
public final class BadPemException extends Exception {
  private static final long serialVersionUID = 1;

  BadPemException(String message) {
    super(message);
  }
}
