package io.sgs.leaderboards;

import static io.sgs.leaderboards.Splices.splice;

import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/** A node whose slots are players. */
final class Leaf extends Node {
  private static final long serialVersionUID = 1;

  /** The players' ids end to end, since one string loads much faster than dozens. */
  private String ids;

  private int[] idLengths;

  Leaf(long[] positions, String ids, int[] idLengths) {
    super(positions);
    this.ids = ids;
    this.idLengths = idLengths;
  }

  /** A move writes two leaves whole, so small ones spare the disk. */
  @Override
  int capacity() {
    return 16;
  }

  @Override
  int players() {
    return width();
  }

  int indexOf(Place place) {
    int slot = floor(place.key, place.serial);
    if (slot < 0 || key(slot) != place.key || serial(slot) != place.serial) {
      // In a cluster this may only mean that the attempt read stale objects, and will run again.
      throw new IllegalStateException("A leaderboard's tree lacks a player who has a score.");
    }
    return slot;
  }

  void insert(int slot, String player, long key, long serial) {
    int at = idOffset(slot);
    ids = ids.substring(0, at) + player + ids.substring(at);
    idLengths = splice(idLengths, slot, 0, player.length());
    positions = splice(positions, 2 * slot, 0, key, serial);
  }

  void remove(Place place) {
    int slot = indexOf(place);
    int at = idOffset(slot);
    ids = ids.substring(0, at) + ids.substring(at + idLengths[slot]);
    idLengths = splice(idLengths, slot, 1);
    positions = splice(positions, 2 * slot, 2);
  }

  @Override
  void visit(int skip, int count, ObjLongConsumer<String> visitor) {
    int at = idOffset(skip);
    for (int slot = skip; slot < Math.min(width(), skip + count); slot++) {
      visitor.accept(ids.substring(at, at + idLengths[slot]), key(slot));
      at += idLengths[slot];
    }
  }

  @Override
  Leaf splitOff(int slot) {
    int at = idOffset(slot);
    var next =
        new Leaf(splice(positions, 0, 2 * slot), ids.substring(at), splice(idLengths, 0, slot));
    positions = Arrays.copyOf(positions, 2 * slot);
    ids = ids.substring(0, at);
    idLengths = Arrays.copyOf(idLengths, slot);
    return next;
  }

  @Override
  void absorb(Node next) {
    var leaf = (Leaf) next;
    positions = splice(positions, positions.length, 0, leaf.positions);
    ids += leaf.ids;
    idLengths = splice(idLengths, idLengths.length, 0, leaf.idLengths);
  }

  private int idOffset(int slot) {
    int offset = 0;
    for (int i = 0; i < slot; i++) {
      offset += idLengths[i];
    }
    return offset;
  }
}
