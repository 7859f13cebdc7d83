package io.sgs.simulation.game;

import io.sgs.simulation.history.Op;

/** Names that come and go, and walks over ranges of them. The number of tokens never changes. */
final class Bindings {
  private static final String TOKEN = "token.";
  private static final String NOTE = "note.";
  private static final int TOKENS = 3;
  private static final int PLACES = 8;

  private Bindings() {}

  static void create(Turn turn) {
    for (int i = 0; i < TOKENS; i++) {
      turn.cells.bind(TOKEN + i, turn.uniqueText(), null);
    }
  }

  /** Learns that the new place is free from a range, so that only a range can show the conflict. */
  static void moveToken(Turn turn) {
    String from = TOKEN + turn.dice.below(PLACES);
    int place = turn.dice.below(PLACES);
    String to = TOKEN + place;
    Cells.Cell token = turn.cells.find(from);
    if (token != null && !to.equals(turn.cells.next(place == 0 ? TOKEN : TOKEN + (place - 1)))) {
      turn.cells.remove(from, token);
      turn.cells.bind(to, turn.uniqueText(), null);
    }
  }

  static void countTokens(Turn turn) {
    int count = 0;
    for (String name = turn.cells.next(TOKEN);
        name != null && name.startsWith(TOKEN);
        name = turn.cells.next(name)) {
      count++;
    }
    turn.did(new Op.Total("tokens", count, TOKENS));
  }

  static void writeNote(Turn turn) {
    String name = NOTE + turn.dice.below(PLACES);
    Cells.Cell note = turn.dice.chance(0.3) ? null : turn.cells.find(name);
    if (note == null) {
      turn.cells.bind(name, turn.uniqueText(), null);
    } else if (turn.dice.chance(0.7)) {
      turn.cells.remove(name, note);
    } else {
      turn.cells.change(name, note, turn.uniqueText());
    }
  }

  static void walk(Turn turn) {
    String name = NOTE + turn.dice.below(PLACES);
    for (int left = turn.dice.between(1, 4); left > 0 && name != null; left--) {
      name = turn.cells.next(name);
    }
  }

  static void readAll(Turn turn) {
    for (String name = turn.cells.next(null); name != null; name = turn.cells.next(name)) {
      turn.cells.get(name);
    }
  }
}
