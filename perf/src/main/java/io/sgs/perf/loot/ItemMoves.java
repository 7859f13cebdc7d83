package io.sgs.perf.loot;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The moves of items that players have been told of. Different players hear in any order. */
final class ItemMoves {
  private final Map<Integer, BitSet> told = new HashMap<>();

  /** Returns false if some player had been told of this move before. */
  boolean add(Item item) {
    BitSet moves = told.computeIfAbsent(item.id(), first -> new BitSet());
    boolean isNew = !moves.get(item.moves());
    moves.set(item.moves());
    return isNew;
  }

  long count() {
    return told.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  /**
   * Says what is wrong, if these are not all the items, each after all the moves that were told.
   */
  Optional<String> audit(List<Item> stored, int items) {
    var found = new BitSet();
    for (Item item : stored) {
      BitSet moves = told.getOrDefault(item.id(), new BitSet());
      if (found.get(item.id())) {
        return Optional.of("Item %d is stored twice.".formatted(item.id()));
      } else if (moves.cardinality() != item.moves() || moves.length() != item.moves() + 1) {
        return Optional.of("The store has %s, and players heard of %s.".formatted(item, moves));
      }
      found.set(item.id());
    }
    return found.cardinality() == items
        ? Optional.empty()
        : Optional.of("Item %d is lost.".formatted(found.nextClearBit(0)));
  }
}
