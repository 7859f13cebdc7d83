package io.sgs.rooms;

import io.sgs.wire.rooms.Packets;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives a room's entities the lowest free indexes, so that the gaps in a packet are small. Stored.
 */
final class EntityIds implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_ENTITIES = 65_000;

  /** How often each index has been taken. */
  private short[] generations = {};

  private transient @Nullable BitSet taken; // A loaded room fills it again through keep().
  private transient int count;

  int take() {
    if (count == MAX_ENTITIES) {
      throw new IllegalStateException(
          "A room may have %d entities. Remove those that it is done with."
              .formatted(MAX_ENTITIES));
    }
    int index = taken().nextClearBit(Packets.FIRST_ENTITY);
    if (index >= generations.length) {
      generations = Arrays.copyOf(generations, 2 * index);
    }
    int generation = generations[index];
    generations[index] = (short) ((generation + 1) % Packets.GENERATIONS);
    int id = generation << Packets.INDEX_BITS | index;
    keep(id);
    return id;
  }

  void keep(int id) {
    taken().set(Packets.indexOf(id));
    count++;
  }

  void free(int id) {
    taken().clear(Packets.indexOf(id));
    count--;
  }

  int count() {
    return count;
  }

  private BitSet taken() {
    if (taken == null) {
      taken = new BitSet();
    }
    return taken;
  }
}
