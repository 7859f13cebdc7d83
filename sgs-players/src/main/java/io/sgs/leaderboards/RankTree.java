package io.sgs.leaderboards;

/*
 * A counted B+ tree of players, ordered by (key, serial). This object is a view for one transaction.
 *
 * Ties need no clock and no shared counter. A player is put behind all who have the same key, with a
 * serial above theirs, so equals stand in the order in which their transactions committed.
 *
 * The shape serves optimistic transactions. A branch's bounds change only when a child splits or
 * merges. Its counts change often, so they are an object of their own, which a writer loads only if
 * it changes them. A move changes none above the branch where its two paths part. Counts are loaded
 * last, from the bottom up, which leaves other writers the least time to conflict with this one.
 *
 * The root is always a branch, and grows and shrinks where it stands. Any other node keeps its height
 * for life. So even stale nodes, which a cluster may show to an attempt, never form a cycle.
 */
final class RankTree {
  /** A serial that sorts behind every player of a key. */
  private static final long LAST = Long.MAX_VALUE;

  private final Branch root;

  RankTree(Branch root) {
    this.root = root;
  }

  Place add(String player, long key) {
    var to = new Path(root, key, LAST);
    var place = new Place(key, to.append(player, key));
    for (int level = 0; level < root.height; level++) {
      to.count(level, 1);
    }
    rebalanceIfNeeded(to.leaf, place.key, place.serial);
    return place;
  }

  void remove(Place place) {
    var from = new Path(root, place.key, place.serial);
    from.leaf.remove(place);
    for (int level = 0; level < root.height; level++) {
      from.count(level, -1);
    }
    rebalanceIfNeeded(from.leaf, place.key, place.serial);
  }

  /** Gives a player another key, and updates {@code place}. */
  void move(String player, Place place, long key) {
    var from = new Path(root, place.key, place.serial);
    var to = new Path(root, key, LAST);
    from.leaf.remove(place);
    long serial = to.append(player, key);
    for (int level = 0; level < root.height && !from.meets(to, level); level++) {
      from.count(level, -1);
      to.count(level, 1);
    }
    rebalanceIfNeeded(to.leaf, key, serial);
    rebalanceIfNeeded(from.leaf, place.key, place.serial);
    place.key = key;
    place.serial = serial;
  }

  /** How many players rank above this place. */
  int ahead(Place place) {
    var path = new Path(root, place.key, place.serial);
    int ahead = path.leaf.indexOf(place);
    for (int level = 0; level < root.height; level++) {
      ahead += path.branches[level].playersBefore(path.slots[level]);
    }
    return ahead;
  }

  /** Finds the path anew, since another rebalancing in this transaction may have changed it. */
  private void rebalanceIfNeeded(Leaf changed, long key, long serial) {
    if (changed.isOverfull() || changed.isUnderfull()) {
      var path = new Path(root, key, serial);
      for (int level = 0; level < path.branches.length; level++) {
        path.branches[level].rebalanceChild(path.slots[level]);
      }
      root.rebalanceAsRoot();
    }
  }

  /** The way to the leaf where a position belongs. Level 0 is that leaf's parent. */
  private static final class Path {
    final Branch[] branches;
    final int[] slots;
    final Leaf leaf;

    Path(Branch root, long key, long serial) {
      branches = new Branch[root.height];
      slots = new int[root.height];
      Node node = root;
      for (int level = root.height - 1; level >= 0; level--) {
        branches[level] = (Branch) node;
        slots[level] = node.floor(key, serial);
        node = branches[level].child(slots[level]);
      }
      leaf = (Leaf) node;
    }

    /** Puts a player behind all who have this key, and returns their serial. */
    long append(String player, long key) {
      int before = leaf.floor(key, LAST);
      // Players of this key in earlier leaves all have serials below this leaf's bound.
      long serial =
          before >= 0 ? leaf.serialAfter(before, key) : branches[0].serialAfter(slots[0], key);
      leaf.insert(before + 1, player, key, serial);
      return serial;
    }

    boolean meets(Path other, int level) {
      return branches[level] == other.branches[level] && slots[level] == other.slots[level];
    }

    void count(int level, int change) {
      branches[level].counts()[slots[level]] += change;
    }
  }
}
