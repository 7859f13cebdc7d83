package io.sgs.engine.rooms;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.Transaction;
import java.util.List;

/**
 * The names by which rooms and their parts are found. They are services' bindings, so every tool
 * that reads a world treats a room as it does any other objects.
 */
final class RoomNames {
  static final String ROOMS = "sgs.rooms/room/";

  private static final Names NAMES = new Names(Space.SERVICE_BINDING);

  private RoomNames() {}

  static String room(long id) {
    return ROOMS + id;
  }

  /** The name that the game gave to a room. */
  static String given(String name) {
    return "sgs.rooms/named/" + name;
  }

  /** This leads from a player to their room. */
  static String player(String player) {
    return "sgs.rooms/player/" + player;
  }

  /** With a player's name after it, this lists that player in the room. */
  static String seats(long room, boolean spectators) {
    return part(room, spectators ? "spectator/" : "seat/");
  }

  static String part(long room, String part) {
    return "sgs.rooms/" + room + "/" + part;
  }

  /** Returns {@link Names#UNBOUND} if the name is not bound. */
  static long get(Transaction txn, String name) {
    return NAMES.get(txn, name);
  }

  static void set(Transaction txn, String name, long id) {
    NAMES.set(txn, name, id);
  }

  static void remove(Transaction txn, String name) {
    NAMES.remove(txn, name);
  }

  /** Returns the rest of each name that begins with {@code prefix}, which ends in a slash. */
  static List<String> under(Transaction txn, String prefix) {
    // The character 0 comes next after the slash.
    String end = prefix.substring(0, prefix.length() - 1) + "0";
    var range = new KeyRange(Key.named(NAMES.space(), prefix), Key.named(NAMES.space(), end));
    return txn.attempt().scan(range, Integer.MAX_VALUE).stream()
        .map(bound -> bound.key().name().substring(prefix.length()))
        .toList();
  }
}
