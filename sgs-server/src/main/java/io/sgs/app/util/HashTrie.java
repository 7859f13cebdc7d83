package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * Entries ordered by (hash, serial), two non-negative longs that read as 42 octal digits. The
 * serial tells apart entries of one hash, so any number of them spread over nodes like any others.
 *
 * The shape serves optimistic transactions. A full leaf turns into a branch where it stands, with
 * all eight children made at once, so growth never writes a parent and no insert writes a branch.
 * A branch skips the digits that everything below it shares; an entry that differs in one of those
 * pushes the branch down a step, again in place.
 *
 * Leaves near the top split early and stay split, so a modest collection already has hundreds of
 * leaves for writers to spread over. A branch on a later digit has at least two children that are
 * not empty, and gives way to the last one.
 *
 * This object is only a handle: it never changes, and copies of it are the same trie.
 */
final class HashTrie implements Serializable {
  private static final long serialVersionUID = 1;

  static final int DEFAULT_CONCURRENCY = 32;

  private static final int DIGIT_BITS = 3;
  private static final int FANOUT = 1 << DIGIT_BITS;
  private static final int DIGITS_PER_LONG = 21;
  private static final int MAX_SPREAD_LEVELS = 5;
  private static final int SPREAD_LEAF_ENTRIES = 4;
  private static final int LEAF_ENTRIES = 32;

  private final ManagedReference<Node> top;
  private final int spreadLevels;

  HashTrie(int minConcurrency) {
    if (minConcurrency < 1) {
      throw new IllegalArgumentException(
          "minConcurrency is " + minConcurrency + ", but must be at least 1.");
    }
    int levels = 1;
    while (levels < MAX_SPREAD_LEVELS && 1 << (DIGIT_BITS * (levels - 1)) < minConcurrency) {
      levels++;
    }
    spreadLevels = levels;
    top = Part.reference(new Node());
  }

  /** Where an entry is. Good until the next insert or removal. */
  record Place(Node leaf, int index) {
    long hash() {
      return leaf.hashes[index];
    }

    long serial() {
      return leaf.serials[index];
    }

    @Nullable Object keySlot() {
      return leaf.keys[index];
    }

    @Nullable Object valueSlot() {
      return leaf.values[index];
    }

    void replaceValue(@Nullable Object handle) {
      Slots.replace(leaf, leaf.values, index, handle);
    }
  }

  /** Returns the first entry at or after a position. */
  @Nullable Place ceiling(long hash, long serial) {
    return seek(top.get(), hash, serial, true, false);
  }

  /** Returns the nearest entry that has this very hash, from {@code serial} upwards or down. */
  @Nullable Place withHash(long hash, long serial, boolean upwards) {
    Place place = seek(top.get(), hash, serial, upwards, true);
    return place != null && place.hash() == hash ? place : null;
  }

  private static @Nullable Place seek(
      Node node, long hash, long serial, boolean upwards, boolean sameHash) {
    if (node.isLeaf()) {
      int index = node.search(hash, serial);
      if (index < 0) {
        index = upwards ? ~index : ~index - 1;
      }
      return index >= 0 && index < node.hashes.length ? new Place(node, index) : null;
    }
    int start;
    if (node.covers(hash, serial)) {
      start = digit(hash, serial, node.level);
    } else if (sameHash && hash != node.hashes[0]) {
      return null;
    } else if (upwards == (node.compareTo(0, hash, serial) > 0)) {
      start = upwards ? 0 : FANOUT - 1;
    } else {
      return null;
    }
    // A lookup must not read the neighbours, or it would conflict with their writers.
    boolean oneChild = sameHash && node.level < DIGITS_PER_LONG;
    for (int i = start; i >= 0 && i < FANOUT; i += upwards ? 1 : -1) {
      Place place = seek(node.child(i), hash, serial, upwards, sameHash);
      if (place != null || oneChild) {
        return place;
      }
    }
    return null;
  }

  /** Adds an entry at a free position, and takes over its slots. */
  void insert(long hash, long serial, @Nullable Object keySlot, @Nullable Object valueSlot) {
    Node node = top.get();
    int depth = 0;
    for (; !node.isLeaf(); depth++) {
      if (!node.covers(hash, serial)) {
        node.pushDown(sharedDigits(hash, serial, node.hashes[0], node.serials[0]));
      }
      node = node.child(digit(hash, serial, node.level));
    }
    node.markChanged();
    node.add(~node.search(hash, serial), hash, serial, keySlot, valueSlot);
    if (node.hashes.length > (depth < spreadLevels ? SPREAD_LEAF_ENTRIES : LEAF_ENTRIES)) {
      node.split();
    }
  }

  /** Removes an entry that exists, and releases its slots. */
  void remove(long hash, long serial) {
    Node parent = null;
    Node node = top.get();
    while (!node.isLeaf()) {
      parent = node;
      node = node.child(digit(hash, serial, node.level));
    }
    node.removeAt(node.search(hash, serial));
    if (node.isEmptyLeaf() && parent != null && parent.level >= spreadLevels) {
      parent.giveWayToOnlyChild();
    }
  }

  int size() {
    return (int) Math.min(Integer.MAX_VALUE, top.get().count());
  }

  void clear() {
    Node node = top.get();
    Reclaimer.reclaimContentOf(node);
    node.markChanged();
    node.become(new Node());
  }

  void destroy() {
    clear();
    top.get().delete();
  }

  private static int digit(long hash, long serial, int level) {
    int shift = DIGIT_BITS * (DIGITS_PER_LONG - 1 - level % DIGITS_PER_LONG);
    return (int) ((level < DIGITS_PER_LONG ? hash : serial) >>> shift) & (FANOUT - 1);
  }

  private static int sharedDigits(long hash, long serial, long otherHash, long otherSerial) {
    return hash != otherHash
        ? (Long.numberOfLeadingZeros(hash ^ otherHash) - 1) / DIGIT_BITS
        : DIGITS_PER_LONG + (Long.numberOfLeadingZeros(serial ^ otherSerial) - 1) / DIGIT_BITS;
  }

  static final class Node implements Part {
    private static final long serialVersionUID = 1;
    private static final int LEAF = -1;
    private static final long[] NO_LONGS = {};
    private static final Object[] NO_OBJECTS = {};

    /** The digit by which a branch chooses a child. */
    private int level = LEAF;

    // A leaf's positions, in order. A branch has one, as a sample of the digits above its level.
    private long[] hashes = NO_LONGS;
    private long[] serials = NO_LONGS;

    /** A leaf's key slots, or a branch's references to its children. */
    private @Nullable Object[] keys = NO_OBJECTS;

    private @Nullable Object[] values = NO_OBJECTS;

    private boolean isLeaf() {
      return level == LEAF;
    }

    private boolean isEmptyLeaf() {
      return hashes.length == 0;
    }

    private Node child(int index) {
      return (Node) ((ManagedReference<?>) requireNonNull(keys[index])).get();
    }

    private boolean covers(long hash, long serial) {
      return sharedDigits(hash, serial, hashes[0], serials[0]) >= level;
    }

    private int compareTo(int index, long hash, long serial) {
      int order = Long.compare(hashes[index], hash);
      return order != 0 ? order : Long.compare(serials[index], serial);
    }

    /** Returns the position's index, or the complement of where it would go. */
    private int search(long hash, long serial) {
      for (int i = 0; i < hashes.length; i++) {
        int order = compareTo(i, hash, serial);
        if (order >= 0) {
          return order == 0 ? i : ~i;
        }
      }
      return ~hashes.length;
    }

    private void add(
        int index, long hash, long serial, @Nullable Object keySlot, @Nullable Object valueSlot) {
      hashes = Splice.with(hashes, index, hash);
      serials = Splice.with(serials, index, serial);
      keys = Splice.with(keys, index, keySlot);
      values = Splice.with(values, index, valueSlot);
    }

    private void removeAt(int index) {
      markChanged();
      Slots.release(keys[index]);
      Slots.release(values[index]);
      hashes = Splice.without(hashes, index);
      serials = Splice.without(serials, index);
      keys = Splice.without(keys, index);
      values = Splice.without(values, index);
    }

    private void split() {
      int last = hashes.length - 1;
      int newLevel = sharedDigits(hashes[0], serials[0], hashes[last], serials[last]);
      Node[] children = emptyLeaves();
      for (int i = 0; i <= last; i++) {
        Node child = children[digit(hashes[i], serials[i], newLevel)];
        child.add(child.hashes.length, hashes[i], serials[i], keys[i], values[i]);
      }
      becomeBranch(newLevel, children);
    }

    private void pushDown(int newLevel) {
      markChanged();
      Node[] children = emptyLeaves();
      children[digit(hashes[0], serials[0], newLevel)].become(this);
      becomeBranch(newLevel, children);
    }

    private void giveWayToOnlyChild() {
      Node only = null;
      for (int i = 0; i < FANOUT; i++) {
        if (!child(i).isEmptyLeaf()) {
          if (only != null) {
            return;
          }
          only = child(i);
        }
      }
      for (int i = 0; i < FANOUT; i++) {
        child(i).delete();
      }
      markChanged();
      become(requireNonNull(only));
    }

    private static Node[] emptyLeaves() {
      var leaves = new Node[FANOUT];
      Arrays.setAll(leaves, i -> new Node());
      return leaves;
    }

    private void becomeBranch(int newLevel, Node[] children) {
      level = newLevel;
      hashes = new long[] {hashes[0]};
      serials = new long[] {serials[0]};
      keys = new Object[FANOUT];
      Arrays.setAll(keys, i -> Part.reference(children[i]));
      values = NO_OBJECTS;
    }

    private void become(Node other) {
      level = other.level;
      hashes = other.hashes;
      serials = other.serials;
      keys = other.keys;
      values = other.values;
    }

    private long count() {
      if (isLeaf()) {
        return hashes.length;
      }
      long count = 0;
      for (int i = 0; i < FANOUT; i++) {
        count += child(i).count();
      }
      return count;
    }

    @Override
    public void forEachOwned(Consumer<ManagedReference<?>> action) {
      if (isLeaf()) {
        Slots.forEachOwned(keys, action);
        Slots.forEachOwned(values, action);
      } else {
        for (Object child : keys) {
          action.accept((ManagedReference<?>) requireNonNull(child));
        }
      }
    }
  }
}
