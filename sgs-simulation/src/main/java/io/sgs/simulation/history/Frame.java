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
    DISCONNECTED
  }

  public static Frame of(Kind kind) {
    return new Frame(kind, "", "");
  }

  @Override
  public String toString() {
    return String.join(" ", kind.name(), channel, text).replace("  ", " ").strip();
  }
}
