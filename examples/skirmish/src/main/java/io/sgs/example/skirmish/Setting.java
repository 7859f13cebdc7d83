package io.sgs.example.skirmish;

import io.sgs.app.CurrentServer;

/** The game's own keys in its properties file. Each is a number of seconds. */
enum Setting {
  /** How long a match lasts. */
  MATCH_SECONDS("matchSeconds", 180, 1),

  /** How long a player waits for a full match, before one starts with empty seats. */
  QUEUE_SECONDS("queueSeconds", 4, 0);

  private static final int MOST = 600;

  private final String key;
  private final int usual;
  private final int least;

  Setting(String key, int usual, int least) {
    this.key = key;
    this.usual = usual;
    this.least = least;
  }

  int value() {
    String text = CurrentServer.get().setting(key);
    if (text == null) {
      return usual;
    }
    int value = text.matches("\\d{1,3}") ? Integer.parseInt(text) : -1;
    if (value < least || value > MOST) {
      throw new IllegalArgumentException(
          "%s is '%s'. Set it to a number from %d to %d.".formatted(key, text, least, MOST));
    }
    return value;
  }
}
