package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * A B+tree whose root is the same object for life. Keys lie in the nodes, and values in slots.
 *
 * Nodes hold no counts and no links to their siblings, so an insert or removal writes one leaf. A
 * branch is written only when a child splits or empties; nodes never merge, which would write more.
 *
 * This object is only a handle: it never changes, and copies of it are the same tree.
 */
final class SortedTree implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int LEAF_ENTRIES = 16;
  private static final int BRANCH_CHILDREN = 24;

  // A shallow tree has smaller leaves, so that a small map has enough for writers to spread over.
  private static final int SPREAD_DEPTH = 2;
  private static final int SPREAD_LEAF_ENTRIES = 8;

  private final @Nullable Comparator<Object> comparator;
  private final ManagedReference<Node> root;

  @SuppressWarnings("unchecked")
  SortedTree(@Nullable Comparator<?> comparator) {
    if (comparator != null) {
      checkPlain(comparator, "comparator");
    }
    this.comparator = (Comparator<Object>) comparator;
    root = Part.reference(new Node());
  }

  /** Where an entry is. Good until the next insert or removal. */
  record Place(Node leaf, int index) {
    Object key() {
      return leaf.keys[index];
    }

    @Nullable Object valueSlot() {
      return leaf.items[index];
    }

    void replaceValue(@Nullable Object handle) {
      Slots.replace(leaf, leaf.items, index, handle);
    }
  }

  static void checkPlain(Object object, String role) {
    if (object instanceof ManagedObject) {
      throw new IllegalArgumentException(
          "%s is a managed object, which cannot be a sorted map's %s. Use a plain, immutable one."
              .formatted(object.getClass().getName(), role));
    }
    Slots.checkSerializable(object);
  }

  @Nullable Comparator<Object> comparator() {
    return comparator;
  }

  @SuppressWarnings("unchecked")
  int compare(Object key, Object other) {
    return comparator == null
        ? ((Comparable<Object>) key).compareTo(other)
        : comparator.compare(key, other);
  }

  @Nullable Place find(Object key) {
    Node node = root.get();
    while (!node.leaf) {
      node = node.child(childFor(node, key));
    }
    int index = search(node, key);
    return index < 0 ? null : new Place(node, index);
  }

  /** Returns the nearest entry above or below a key. A null key stands for the far end. */
  @Nullable Place nearest(@Nullable Object key, boolean inclusive, boolean upwards) {
    return nearest(root.get(), key, inclusive, upwards);
  }

  private @Nullable Place nearest(
      Node node, @Nullable Object key, boolean inclusive, boolean upwards) {
    int step = upwards ? 1 : -1;
    int index;
    if (key == null) {
      index = upwards ? 0 : node.items.length - 1;
    } else if (!node.leaf) {
      index = childFor(node, key);
    } else {
      index = search(node, key);
      if (index < 0) {
        index = upwards ? ~index : ~index - 1;
      } else if (!inclusive) {
        index += step;
      }
    }
    for (; index >= 0 && index < node.items.length; index += step) {
      Place place =
          node.leaf ? new Place(node, index) : nearest(node.child(index), key, inclusive, upwards);
      if (place != null) {
        return place;
      }
    }
    return null;
  }

  /** Adds a key that is absent, and takes over the slot. */
  void insert(Object key, @Nullable Object valueSlot) {
    Node top = root.get();
    insert(top, 0, key, valueSlot);
    if (top.isOverfull(0)) {
      var lowered = new Node();
      lowered.become(top);
      top.leaf = false;
      top.keys = new Object[0];
      top.items = new Object[] {Part.reference(lowered)};
      top.splitChild(0);
    }
  }

  private void insert(Node node, int depth, Object key, @Nullable Object valueSlot) {
    if (node.leaf) {
      int index = ~search(node, key);
      node.markChanged();
      node.keys = Splice.with(node.keys, index, key);
      node.items = Splice.with(node.items, index, valueSlot);
      return;
    }
    int index = childFor(node, key);
    insert(node.child(index), depth + 1, key, valueSlot);
    if (node.child(index).isOverfull(depth + 1)) {
      node.splitChild(index);
    }
  }

  /** Removes a key that is present, and releases its slot. */
  void remove(Object key) {
    Node top = root.get();
    remove(top, key);
    while (!top.leaf && top.items.length == 1) {
      Node only = top.child(0);
      top.become(only);
      only.delete();
    }
  }

  private void remove(Node node, Object key) {
    int index = node.leaf ? search(node, key) : childFor(node, key);
    if (node.leaf) {
      Slots.release(node.items[index]);
    } else {
      Node child = node.child(index);
      remove(child, key);
      if (child.items.length > 0) {
        return;
      }
      child.delete();
    }
    node.markChanged();
    node.items = Splice.without(node.items, index);
    if (node.keys.length > 0) {
      node.keys = Splice.without(node.keys, Math.min(index, node.keys.length - 1));
    }
  }

  /** Counts the entries from one key to another, both included. Null leaves that side open. */
  long count(@Nullable Object low, @Nullable Object high) {
    return count(root.get(), low, high);
  }

  private long count(Node node, @Nullable Object low, @Nullable Object high) {
    int first = low == null ? 0 : node.leaf ? search(node, low) : childFor(node, low);
    int last =
        high == null
            ? node.items.length - 1
            : node.leaf ? search(node, high) : childFor(node, high);
    if (node.leaf) {
      return last - first + 1L;
    }
    long count = 0;
    for (int i = first; i <= last; i++) {
      count += count(node.child(i), i == first ? low : null, i == last ? high : null);
    }
    return count;
  }

  void clear() {
    Node top = root.get();
    Reclaimer.reclaimContentOf(top);
    top.markChanged();
    top.become(new Node());
  }

  void destroy() {
    clear();
    root.get().delete();
  }

  private int search(Node node, Object key) {
    return Arrays.binarySearch(node.keys, key, comparator);
  }

  private int childFor(Node branch, Object key) {
    int index = search(branch, key);
    return index < 0 ? ~index : index + 1;
  }

  static final class Node implements Part {
    private static final long serialVersionUID = 1;

    private boolean leaf = true;

    /** A leaf's keys. In a branch, key i is above all of child i and not above any of the next. */
    private Object[] keys = {};

    /** A leaf's value slots, or a branch's references to its children. */
    private @Nullable Object[] items = {};

    private Node child(int index) {
      return (Node) ((ManagedReference<?>) requireNonNull(items[index])).get();
    }

    private boolean isOverfull(int depth) {
      int leafEntries = depth <= SPREAD_DEPTH ? SPREAD_LEAF_ENTRIES : LEAF_ENTRIES;
      return items.length > (leaf ? leafEntries : BRANCH_CHILDREN);
    }

    private void splitChild(int index) {
      Node lower = child(index);
      int half = lower.items.length / 2;
      int keptKeys = lower.leaf ? half : half - 1;
      var upper = new Node();
      upper.leaf = lower.leaf;
      upper.keys = Arrays.copyOfRange(lower.keys, half, lower.keys.length);
      upper.items = Arrays.copyOfRange(lower.items, half, lower.items.length);
      markChanged();
      keys = Splice.with(keys, index, lower.keys[keptKeys]);
      items = Splice.with(items, index + 1, Part.reference(upper));
      lower.keys = Arrays.copyOf(lower.keys, keptKeys);
      lower.items = Arrays.copyOf(lower.items, half);
    }

    private void become(Node other) {
      leaf = other.leaf;
      keys = other.keys;
      items = other.items;
    }

    @Override
    public void forEachOwned(Consumer<ManagedReference<?>> action) {
      if (leaf) {
        Slots.forEachOwned(items, action);
      } else {
        for (Object child : items) {
          action.accept((ManagedReference<?>) requireNonNull(child));
        }
      }
    }
  }
}
