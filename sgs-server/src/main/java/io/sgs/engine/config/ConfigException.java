package io.sgs.engine.config;

/** The configuration cannot be used. The message is one line: where, what, and the fix. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ConfigException(String message) {
    super(message.replace("\n", "\\n").replace("\r", "\\r"));
  }
}
