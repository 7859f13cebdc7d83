package io.sgs.engine.delivery;

import com.google.common.primitives.Ints;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.LogEntry;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.SharedStore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjLongConsumer;

/**
 * This node's log, in commit order, of all that is reliably sent to its resumable sessions, and in
 * a cluster of all that crosses between nodes. A broadcast is in it once. No position is ever used
 * twice.
 */
public final class DeliveryLog {
  /** The number of a node that is in no cluster. */
  public static final int ONLY_NODE = 0;

  private final Clock clock;
  private final long budgetBytes;
  private final int node;
  private final int[] here;
  private final LongAdder heldBytes = new LongAdder();
  private ObjLongConsumer<Item> reader = (item, position) -> {}; // set before any transaction

  private volatile long released; // written by effects
  private volatile boolean sweepIsIdle;
  private volatile Signal sweep = Signal.NONE;

  public DeliveryLog(Clock clock, long budgetBytes, int node) {
    this.clock = clock;
    this.budgetBytes = budgetBytes;
    this.node = node;
    this.here = new int[] {node};
  }

  public int node() {
    return node;
  }

  /** Sets who hands each item of this node's log to its recipients, given its position. */
  public void readBy(ObjLongConsumer<Item> reader) {
    this.reader = reader;
  }

  /** Stores {@code item} with the attempt, for one node to deliver. */
  public void append(Attempt attempt, Item item, int to) {
    append(attempt, item, to == node ? here : new int[] {to}, reader);
  }

  public void append(Attempt attempt, Item item, int[] nodes) {
    append(attempt, item, nodes, reader);
  }

  /** Has {@code deliver} take the reader's place on this node, if that is one of {@code nodes}. */
  public void append(Attempt attempt, Item item, int[] nodes, ObjLongConsumer<Item> deliver) {
    byte[] stored = item.encode();
    attempt.charge(stored.length * Math.max(2, nodes.length));
    LogEntry entry = attempt.logEntry();
    int index = entry.add(stored, nodes);
    if (Ints.contains(nodes, node)) {
      attempt.onRelease(() -> release(item, entry.positionOf(index), deliver), 0);
    }
  }

  /** Delivers what another node has appended. It is called like an effect. */
  public void read(SharedStore.Mail mail) {
    release(Item.decode(mail.item()), mail.position(), reader);
  }

  private void release(Item item, long position, ObjLongConsumer<Item> deliver) {
    deliver.accept(item, position);
    released = position;
    if (sweepIsIdle || excessBytes() > 0) {
      sweepIsIdle = false;
      sweep.wake();
    }
  }

  public Logged at(long position, Outbound message) {
    return new Logged(position, message, clock.nanoTime(), false);
  }

  /** As {@link #at}, for what was read back from a stored log. */
  Logged recoveredAt(long position, Outbound message) {
    return new Logged(position, message, clock.nanoTime(), true);
  }

  /** Everything up to here has reached its recipients' queues. */
  public long released() {
    return released;
  }

  /** By how much the recipients' queues are over the budget that they share. */
  public long excessBytes() {
    return heldBytes.sum() - budgetBytes;
  }

  /** {@code signal} is woken when the budget is spent, and as {@link #idleAt} says. */
  public void sweptBy(Signal signal) {
    sweep = signal;
  }

  /** Returns whether the log ends at {@code position}. If so, its next item wakes the sweep. */
  public boolean idleAt(long position) {
    sweepIsIdle = true; // first, so that an item released meanwhile is either seen or wakes it
    return released == position;
  }

  void recoveredThrough(long position) {
    released = position;
  }

  void hold(long bytes) {
    heldBytes.add(bytes);
  }
}
