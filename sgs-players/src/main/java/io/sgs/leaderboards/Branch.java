package io.sgs.leaderboards;

import static io.sgs.leaderboards.Splices.splice;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/**
 * A node whose slots are other nodes. A slot's position is its child's lower bound. The first slot
 * repeats the bound that this branch has in its parent, so a merge only has to join two rows.
 */
final class Branch extends Node {
  private static final long serialVersionUID = 1;

  /** A branch whose children are leaves has a height of 1. */
  int height;

  ManagedReference<Node>[] children;
  private final ManagedReference<Counts> counts;

  /** How many players are under each child. */
  private static final class Counts implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    int[] players;

    Counts(int[] players) {
      this.players = players;
    }
  }

  private Branch(int height, long[] bounds, ManagedReference<Node>[] children, int[] players) {
    super(bounds);
    this.height = height;
    this.children = children;
    this.counts = AppContext.getDataManager().createReference(new Counts(players));
  }

  static Branch emptyRoot() {
    var leaf = new Leaf(new long[0], "", new int[0]);
    return new Branch(1, new long[] {Long.MIN_VALUE, 0}, references(leaf), new int[1]);
  }

  @Override
  int capacity() {
    return 64;
  }

  Node child(int slot) {
    return children[slot].get();
  }

  int[] counts() {
    return counts.get().players;
  }

  @Override
  int players() {
    return playersBefore(width());
  }

  int playersBefore(int slot) {
    int[] players = counts();
    int sum = 0;
    for (int i = 0; i < slot; i++) {
      sum += players[i];
    }
    return sum;
  }

  @Override
  void visit(int skip, int count, ObjLongConsumer<String> visitor) {
    int[] players = counts();
    for (int slot = 0; slot < width() && count > 0; slot++) {
      if (skip >= players[slot]) {
        skip -= players[slot];
      } else {
        child(slot).visit(skip, count, visitor);
        count -= players[slot] - skip;
        skip = 0;
      }
    }
  }

  /** Merges a child that has too few slots with a neighbour, and splits one that has too many. */
  void rebalanceChild(int slot) {
    if (child(slot).isUnderfull() && width() > 1) {
      slot = Math.min(slot, width() - 2);
      mergeChildWithNext(slot);
    }
    if (child(slot).isOverfull()) {
      splitChild(slot);
    }
  }

  /** Adds a level below a root that has too many slots, or removes one that is not needed. */
  void rebalanceAsRoot() {
    if (isOverfull()) {
      Branch only = splitOff(0);
      height++;
      insertChild(0, only);
      splitChild(0);
    } else if (width() == 1 && child(0) instanceof Branch only) {
      removeChild(0);
      absorb(only);
      height--;
      only.delete();
    }
  }

  private void mergeChildWithNext(int slot) {
    Node next = child(slot + 1);
    child(slot).absorb(next);
    counts()[slot] += counts()[slot + 1];
    removeChild(slot + 1);
    next.delete();
  }

  private void splitChild(int slot) {
    Node next = child(slot).splitOff(child(slot).width() / 2);
    counts()[slot] -= next.players();
    insertChild(slot + 1, next);
  }

  private void insertChild(int slot, Node child) {
    positions = splice(positions, 2 * slot, 0, child.key(0), child.serial(0));
    children = splice(children, slot, 0, references(child));
    counts.get().players = splice(counts(), slot, 0, child.players());
  }

  private void removeChild(int slot) {
    positions = splice(positions, 2 * slot, 2);
    children = splice(children, slot, 1, references());
    counts.get().players = splice(counts(), slot, 1);
  }

  @Override
  Branch splitOff(int slot) {
    var next =
        new Branch(
            height,
            splice(positions, 0, 2 * slot),
            splice(children, 0, slot, references()),
            splice(counts(), 0, slot));
    positions = Arrays.copyOf(positions, 2 * slot);
    children = Arrays.copyOf(children, slot);
    counts.get().players = Arrays.copyOf(counts(), slot);
    return next;
  }

  @Override
  void absorb(Node next) {
    var branch = (Branch) next;
    int end = width();
    positions = splice(positions, 2 * end, 0, branch.positions);
    children = splice(children, end, 0, branch.children);
    counts.get().players = splice(counts(), end, 0, branch.counts());
  }

  @Override
  void delete() {
    AppContext.getDataManager().removeObject(counts.get());
    super.delete();
  }

  @SuppressWarnings("unchecked") // Java cannot make an array of a generic type.
  private static ManagedReference<Node>[] references(Node... nodes) {
    return Arrays.stream(nodes)
        .map(AppContext.getDataManager()::createReference)
        .toArray(ManagedReference[]::new);
  }
}
