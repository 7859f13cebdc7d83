package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedReference;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * A node of a list's counted B-tree: a bucket of element slots, or a branch.
 *
 * A branch knows the size of each child but its last. So an append, or a removal at the end, writes
 * one bucket and no count, and reading or setting by index never reads the end of the list unless
 * it goes there. Any other insert or removal moves the later indexes, and has to write counts.
 *
 * The root is always a branch, and the same object for life. A bucket is removed when it empties,
 * unless it is the only one; buckets never merge, so an iterator in an untouched one stays valid.
 */
final class ListNode implements Part {
  private static final long serialVersionUID = 1;

  /** Null in the root. */
  private @Nullable ManagedReference<ListNode> parent;

  /** A bucket's slots, or a branch's references to its children. */
  private @Nullable Object[] items;

  /** The sizes of all children but the last; null in a bucket. */
  private long @Nullable [] sizes;

  /** In a bucket, counts inserts and removals. In the root, counts clears. */
  private long changes;

  private ListNode(@Nullable Object[] items, long @Nullable [] sizes) {
    this.items = items;
    this.sizes = sizes;
  }

  /** A place in a bucket: at an element, or just past the last. */
  record Place(ListNode bucket, int offset) {
    boolean hasElement() {
      return offset < bucket.length();
    }

    @Nullable Object slot() {
      return bucket.items[offset];
    }

    void replace(@Nullable Object handle) {
      Slots.replace(bucket, bucket.items, offset, handle);
    }

    int index() {
      long index = offset;
      for (ListNode node = bucket; node.parent != null; node = node.parent.get()) {
        ListNode branch = node.parent.get();
        index += branch.sizeBefore(branch.positionOf(node));
      }
      return Math.toIntExact(index);
    }
  }

  static ListNode newRoot() {
    var root = new ListNode(new Object[0], null);
    root.startEmpty();
    return root;
  }

  long changes() {
    return changes;
  }

  int length() {
    return items.length;
  }

  long size() {
    int last = items.length - 1;
    return sizes == null ? items.length : sizeBefore(last) + child(last).size();
  }

  /** Returns the place of an index from 0 to the size, or null for any other. */
  @Nullable Place locate(long index) {
    if (sizes == null) {
      return index >= 0 && index <= items.length ? new Place(this, (int) index) : null;
    }
    int position = 0;
    while (position < sizes.length && index >= sizes[position]) {
      index -= sizes[position++];
    }
    return child(position).locate(index);
  }

  /** Returns the first or the last bucket under this node. */
  ListNode outerBucket(boolean first) {
    return sizes == null ? this : child(first ? 0 : items.length - 1).outerBucket(first);
  }

  /** Returns the bucket just after this node, or just before it. */
  @Nullable ListNode adjacentBucket(boolean after) {
    if (parent == null) {
      return null;
    }
    ListNode branch = parent.get();
    int position = branch.positionOf(this) + (after ? 1 : -1);
    return position >= 0 && position < branch.items.length
        ? branch.child(position).outerBucket(after)
        : branch.adjacentBucket(after);
  }

  /** Inserts a slot in this bucket. */
  void insert(int offset, @Nullable Object slot, int bucketSize, int branchingFactor) {
    markChanged();
    changes++;
    items = Splice.with(items, offset, slot);
    resize(1);
    if (items.length > bucketSize) {
      split(offset == items.length - 1 && adjacentBucket(true) == null, branchingFactor);
    }
  }

  /** Removes a slot from this bucket, and releases it. */
  void removeAt(int offset) {
    markChanged();
    changes++;
    Slots.release(items[offset]);
    items = Splice.without(items, offset);
    resize(-1);
    if (items.length == 0 && (adjacentBucket(false) != null || adjacentBucket(true) != null)) {
      detach();
    }
  }

  /** Empties the list of which this is the root. */
  void clear() {
    Reclaimer.reclaimContentOf(this);
    markChanged();
    changes++;
    startEmpty();
  }

  private void startEmpty() {
    adopt(new Object[] {Part.reference(new ListNode(new Object[0], null))}, new long[0]);
  }

  private void resize(int delta) {
    if (parent != null) {
      ListNode branch = parent.get();
      int position = branch.positionOf(this);
      if (position < branch.sizes().length) {
        branch.markChanged();
        branch.sizes()[position] += delta;
      }
      branch.resize(delta);
    }
  }

  /** Moves the upper half to a new node; or, so that appends leave full nodes, the last item. */
  private void split(boolean appending, int branchingFactor) {
    if (parent == null) {
      var lowered = new ListNode(items, sizes);
      lowered.adopt(items, sizes());
      adopt(new Object[] {Part.reference(lowered)}, new long[0]);
      lowered.split(appending, branchingFactor);
      return;
    }
    int kept = appending ? items.length - 1 : items.length / 2;
    var upper = new ListNode(Arrays.copyOfRange(items, kept, items.length), null);
    upper.parent = parent;
    items = Arrays.copyOf(items, kept);
    if (sizes != null) {
      upper.adopt(upper.items, Arrays.copyOfRange(sizes, kept, sizes.length));
      sizes = Arrays.copyOf(sizes, kept - 1);
    }

    ListNode branch = parent.get();
    int position = branch.positionOf(this);
    long size = size();
    branch.markChanged();
    if (position < branch.sizes().length) {
      branch.sizes()[position] -= size;
    }
    branch.sizes = Splice.with(branch.sizes(), position, size);
    branch.items = Splice.with(branch.items, position + 1, Part.reference(upper));
    if (branch.items.length > branchingFactor) {
      branch.split(appending, branchingFactor);
    }
  }

  private void detach() {
    ListNode branch = requireNonNull(parent).get();
    int position = branch.positionOf(this);
    delete();
    if (branch.items.length == 1) {
      branch.detach();
      return;
    }
    branch.markChanged();
    branch.items = Splice.without(branch.items, position);
    branch.sizes = Splice.without(branch.sizes(), Math.min(position, branch.items.length - 1));
    while (branch.parent == null && branch.items.length == 1 && branch.child(0).sizes != null) {
      ListNode only = branch.child(0);
      branch.adopt(only.items, only.sizes());
      only.delete();
    }
  }

  private void adopt(@Nullable Object[] children, long[] childSizes) {
    items = children;
    sizes = childSizes;
    ManagedReference<ListNode> self = Part.reference(this);
    for (int i = 0; i < items.length; i++) {
      ListNode child = child(i);
      child.markChanged();
      child.parent = self;
    }
  }

  private long[] sizes() {
    return requireNonNull(sizes);
  }

  private long sizeBefore(int position) {
    long size = 0;
    for (int i = 0; i < position; i++) {
      size += sizes()[i];
    }
    return size;
  }

  private ListNode child(int position) {
    return (ListNode) ((ManagedReference<?>) requireNonNull(items[position])).get();
  }

  private int positionOf(ListNode child) {
    return Arrays.asList(items).indexOf(Part.reference(child));
  }

  @Override
  public void forEachOwned(Consumer<ManagedReference<?>> action) {
    if (sizes == null) {
      Slots.forEachOwned(items, action);
    } else {
      for (Object child : items) {
        action.accept((ManagedReference<?>) requireNonNull(child));
      }
    }
  }
}
