package io.sgs.simulation.game;

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.simulation.history.Op;
import java.io.Serializable;
import java.util.List;

/** Mirrored maps, and the record layer's side of each session. A key starts with its map's id. */
public final class Mirrors extends RecordGame {
  /** Two padded values fill a slice of a snapshot, and four overflow a message. */
  public record Note(String text, String padding) implements Serializable {}

  /** Its answer is all that it asks for. The message that carries it plays a turn. */
  public record Play() implements Request<Void> {}

  record Chime() {}

  public static final List<MapKind<Note>> KINDS =
      List.of(MapKind.of("zone", Note.class), MapKind.of("bag", Note.class));

  private static final long serialVersionUID = 1;
  private static final List<String> IDS = List.of("a", "b");
  private static final String PADDING = "x".repeat(17_000);
  private static final int KEYS = 8;

  @Override
  protected void declare(Api api) {
    api.handle(Play.class, (session, play) -> {});
  }

  static void write(Turn turn) {
    MapKind<Note> kind = turn.dice.pick(KINDS);
    MirroredMap<Note> map = kind.map(turn.dice.pick(IDS));
    boolean padded = turn.dice.chance(0.25);
    for (long left = turn.dice.spread(1, KEYS); left > 0; left--) {
      String key = map.id() + turn.dice.below(KEYS);
      String text = turn.dice.chance(0.25) ? null : turn.uniqueText();
      Note previous =
          text == null ? map.remove(key) : map.put(key, new Note(text, padded ? PADDING : ""));
      turn.did(
          new Op.Put(kind.name(), map.id(), key, text, previous == null ? null : previous.text()));
    }
    if (turn.dice.chance(0.2)) {
      map.send(new Chime()); // This sends the changes so far ahead of the rest.
    } else if (turn.dice.chance(0.05)) {
      map.delete();
      turn.did(new Op.DeleteMap(kind.name(), map.id()));
    }
  }

  static void subscribe(Turn turn) {
    ClientSession session = Whispers.findSomeone(turn);
    if (session == null) {
      return;
    }
    MapKind<Note> kind = turn.dice.pick(KINDS);
    String id = turn.dice.pick(IDS);
    int connection = Whispers.connectionOf(session);
    if (turn.dice.chance(0.5)) {
      kind.switchTo(session, id);
      IDS.forEach(
          each -> turn.did(new Op.Subscribe(kind.name(), each, connection, each.equals(id))));
    } else if (turn.dice.chance(0.7)) {
      kind.map(id).subscribe(session);
      turn.did(new Op.Subscribe(kind.name(), id, connection, true));
    } else {
      kind.map(id).unsubscribe(session);
      turn.did(new Op.Subscribe(kind.name(), id, connection, false));
    }
  }
}
