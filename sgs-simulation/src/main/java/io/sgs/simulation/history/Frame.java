package io.sgs.simulation.history;

/** What a client was told. Parts that its kind lacks are empty. */
public record Frame(Kind kind, String channel, String text) {
  public enum Kind {
    ACCEPTED,
    REFUSED,
    MESSAGE,
    JOINED,
    LEFT,
    CHANNEL_MESSAGE,
    LOGGED_OUT,
    DISCONNECTED,
    RESUMED,
    CANNOT_RESUME
  }

  public static Frame of(Kind kind) {
    return new Frame(kind, "", "");
  }

  /** A text that ends in {@code +N} travels with N spaces after it. */
  public static int paddingOf(String text) {
    int plus = text.lastIndexOf('+');
    return plus < 0 ? 0 : Integer.parseInt(text.substring(plus + 1));
  }

  @Override
  public String toString() {
    return String.join(" ", kind.name(), channel, text).replace("  ", " ").strip();
  }
}
