package io.sgs.engine.outbox;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.ThrottledLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds messages for the clients of one loop that are behind, within limits. The loop's executor
 * owns it.
 *
 * <p>Being over the limit for a moment is allowed, since one transaction may send a healthy client
 * more than that. The loop's budget is what bounds memory; it counts a broadcast's payload once.
 */
final class SlowClients {
  /** Each may have thousands of messages to count out, and a channel's deaf fall due together. */
  private static final int DROPS_AT_ONCE = 8;

  private final OutboxLimits limits;
  private final LongSupplier budgetBytes;
  private final Clock clock;
  private final ThrottledLog log;
  private final Set<Outbox> behind = new LinkedHashSet<>();
  private final IdentityHashMap<Outbound, int[]> broadcastHolders = new IdentityHashMap<>();
  private long heldBytes;

  SlowClients(OutboxLimits limits, LongSupplier budgetBytes, Clock clock, ThrottledLog log) {
    this.limits = limits;
    this.budgetBytes = budgetBytes;
    this.clock = clock;
    this.log = log;
  }

  boolean any() {
    return !behind.isEmpty();
  }

  void hold(Outbox outbox, Outbound message) {
    UnsentQueue queue = queueOf(outbox);
    boolean over = queue.queuedBytes + UnsentQueue.sizeOf(message) > limits.bytes();
    if (queue.ending || (over && message.isSheddable())) {
      return;
    }
    if (over) {
      shed(queue);
    }
    queue.messages.addLast(message);
    count(queue, message, 1);
    queue.ending = message.isLast();
    if (!queue.onNotice && (queue.ending || queue.queuedBytes > limits.bytes())) {
      queue.onNotice = true;
      queue.deadlineNanos = clock.nanoTime() + limits.grace().toNanos();
    }
    keepToBudget();
  }

  @Nullable Outbound next(Outbox outbox) {
    UnsentQueue queue = outbox.unsent;
    Outbound message = queue == null ? null : queue.messages.pollFirst();
    if (queue != null && message != null) {
      count(queue, message, -1);
      queue.onNotice &= queue.ending || queue.queuedBytes > limits.bytes();
    }
    return message;
  }

  /** Looks at a link after a flush: it has caught up, or holds bytes that count. */
  void update(Outbox outbox) {
    UnsentQueue queue = queueOf(outbox);
    if (outbox.link.isWritable()) {
      if (queue.messages.isEmpty()) {
        forget(outbox);
      } else {
        outbox.writable();
      }
      return;
    }
    countLink(outbox, queue);
    keepToBudget();
  }

  void forget(Outbox outbox) {
    UnsentQueue queue = outbox.unsent;
    if (queue != null) {
      outbox.unsent = null;
      behind.remove(outbox);
      queue.messages.forEach(message -> count(queue, message, -1));
      heldBytes -= queue.linkBytes;
    }
  }

  /** Drops a few, and returns whether there may be more. */
  boolean dropOverdue() {
    long now = clock.nanoTime();
    List<Outbox> overdue =
        behind.stream().filter(outbox -> isOverdue(outbox, now)).limit(DROPS_AT_ONCE).toList();
    overdue.forEach(
        outbox -> drop(outbox, "it stayed behind for longer than sgs.session.outbox.grace"));
    return overdue.size() == DROPS_AT_ONCE;
  }

  private static boolean isOverdue(Outbox outbox, long nowNanos) {
    UnsentQueue queue = outbox.unsent;
    return queue != null && queue.onNotice && nowNanos - queue.deadlineNanos >= 0;
  }

  /** Frees a tenth more than it must, so that the sort is rare. */
  private void keepToBudget() {
    long budget = budgetBytes.getAsLong();
    if (heldBytes <= budget) {
      return;
    }
    var largestFirst = new ArrayList<>(behind);
    largestFirst.sort(
        Comparator.comparingLong((Outbox outbox) -> requireNonNull(outbox.unsent).bytes())
            .reversed());
    long goal = budget - budget / 10;
    for (int i = 0; i < largestFirst.size() && heldBytes > goal; i++) {
      shed(requireNonNull(largestFirst.get(i).unsent));
    }
    for (int i = 0; i < largestFirst.size() && heldBytes > goal; i++) {
      drop(
          largestFirst.get(i), "it was the furthest behind when sgs.session.outbox.budget ran out");
    }
  }

  private void drop(Outbox outbox, String why) {
    long unsentBytes = outbox.unsent == null ? 0 : outbox.unsent.bytes();
    log.warn(
        "Dropped the client at {} with {} bytes unsent: {}.",
        outbox.link.remoteAddress(),
        unsentBytes,
        why);
    outbox.finish();
    outbox.link.abort();
  }

  private void shed(UnsentQueue queue) {
    if (queue.sheddable > 0) {
      for (int left = queue.messages.size(); left > 0; left--) {
        Outbound message = queue.messages.removeFirst();
        if (message.isSheddable()) {
          count(queue, message, -1);
        } else {
          queue.messages.addLast(message);
        }
      }
    }
  }

  private UnsentQueue queueOf(Outbox outbox) {
    UnsentQueue queue = outbox.unsent;
    if (queue == null) {
      queue = new UnsentQueue();
      outbox.unsent = queue;
      behind.add(outbox);
      countLink(outbox, queue);
    }
    return queue;
  }

  private void countLink(Outbox outbox, UnsentQueue queue) {
    long linkBytes = outbox.link.unsentBytes();
    heldBytes += linkBytes - queue.linkBytes;
    queue.linkBytes = linkBytes;
  }

  /** Counts a message in, for a {@code change} of 1, or out, for -1. */
  private void count(UnsentQueue queue, Outbound message, int change) {
    long bytes = (long) change * UnsentQueue.sizeOf(message);
    queue.queuedBytes += bytes;
    queue.sheddable += message.isSheddable() ? change : 0;
    if (!message.isShared()) {
      heldBytes += bytes;
      return;
    }
    int[] holders = broadcastHolders.computeIfAbsent(message, first -> new int[1]);
    boolean firstOrLast = holders[0] == 0 || holders[0] + change == 0;
    holders[0] += change;
    heldBytes += firstOrLast ? bytes : change * (long) Long.BYTES;
    if (holders[0] == 0) {
      broadcastHolders.remove(message);
    }
  }
}
