package io.sgs.perf.loot;

import java.io.Serializable;

/**
 * A piece of loot. Two copies of one item would make the same move twice, which shows at once.
 *
 * @param moves how often it has been put into a bag
 */
record Item(int id, int moves) implements Serializable {
  Item moved() {
    return new Item(id, moves + 1);
  }
}
