package io.sgs.engine.outbox;

import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * The hand-over between the engine and one event loop. Posts gather here while the loop is busy,
 * and it takes them all at once, so that each client gets one flush for however many messages.
 */
public final class Lane {
  private static final int POST_BYTES = 64;
  private static final int RECEIVER_BYTES = 8;

  /** Bounds what links hold between flushes when a run has very many receivers. */
  private static final long FLUSH_EVERY_BYTES = 4 << 20;

  /** Charging the backlog in steps keeps most posts off that shared counter. */
  private static final long CHARGE_STEP_BYTES = 64 << 10;

  private static final int LARGE_GROUP = 256;
  private static final int KEPT_CAPACITY = 16_384;
  private static final long SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long SWEEP_ON_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private final Executor executor;
  private final SlowClients slowClients;
  private final Backlog backlog;
  private final Alarms alarms;
  private final Signal workers;
  private final ThrottledLog log;
  private final Runnable run = this::run;
  private final Runnable wakeWorkers = this::wakeWorkers;

  // Guarded by this. Pairs of an Outbox or Outbox[], and its message.
  private ArrayList<Object> posted = new ArrayList<>();
  private long chargedBytes;
  private long unchargedBytes;
  private boolean scheduled;

  // The executor only.
  private ArrayList<Object> spare = new ArrayList<>();
  private final List<Outbox> toFlush = new ArrayList<>();
  private long unflushedBytes;
  private long unflushedMessages;
  private boolean wakeScheduled;
  private boolean sweepScheduled;

  private volatile boolean delivering;
  private final LongAdder sent = new LongAdder();

  Lane(
      Executor executor,
      SlowClients slowClients,
      Backlog backlog,
      Alarms alarms,
      Signal workers,
      ThrottledLog log) {
    this.executor = executor;
    this.slowClients = slowClients;
    this.backlog = backlog;
    this.alarms = alarms;
    this.workers = workers;
    this.log = log;
  }

  /** Runs {@code action} on the executor, unless that has shut down. */
  public void execute(Runnable action) {
    try {
      executor.execute(action);
    } catch (RejectedExecutionException stopped) {
      // Its links are closed, so there is nobody left to tell.
    }
  }

  public void executeAfter(long delayNanos, Runnable action) {
    alarms.after(delayNanos, () -> execute(action));
  }

  /**
   * Wakes the workers once the executor has read all its ready sockets, rather than for each.
   * Executor only.
   */
  public void wakeWorkersSoon() {
    if (!wakeScheduled) {
      wakeScheduled = true;
      execute(wakeWorkers);
    }
  }

  private void wakeWorkers() {
    wakeScheduled = false;
    workers.wake();
  }

  void post(Object receivers, Outbound message, int count) {
    synchronized (this) {
      posted.add(receivers);
      posted.add(message);
      unchargedBytes += POST_BYTES + message.payloadBytes() + (long) count * RECEIVER_BYTES;
      if (unchargedBytes >= CHARGE_STEP_BYTES) {
        backlog.add(unchargedBytes);
        chargedBytes += unchargedBytes;
        unchargedBytes = 0;
      }
      if (scheduled) {
        return;
      }
      scheduled = true;
    }
    execute(run);
  }

  private void run() {
    try {
      deliverPosted();
    } catch (RuntimeException bug) {
      // The rest of the batch is lost. An event loop would only log anything less than an Error.
      throw new AssertionError("Delivering messages failed: " + bug, bug);
    }
  }

  private void deliverPosted() {
    ArrayList<Object> taken;
    long charged;
    synchronized (this) {
      delivering = true;
      taken = posted;
      posted = spare;
      charged = chargedBytes;
      chargedBytes = 0;
      unchargedBytes = 0;
      scheduled = false;
    }
    for (int i = 0; i < taken.size(); ) {
      if (taken.get(i) instanceof Outbox one) {
        deliver(one, (Outbound) taken.get(i + 1));
        i += 2;
      } else {
        i = broadcast(taken, i);
      }
    }
    flushAll();
    spare = taken.size() > KEPT_CAPACITY ? new ArrayList<>() : taken;
    spare.clear();
    delivering = false;
    if (charged > 0) {
      backlog.remove(charged);
    }
  }

  /**
   * Delivers the run of posts to one group that starts at {@code from}, and returns where it ends.
   */
  private int broadcast(List<Object> posts, int from) {
    var group = (Outbox[]) posts.get(from);
    int to = endOfRun(posts, from, group);
    if (group.length > LARGE_GROUP && to == posts.size()) {
      broadcastToCrowd(group, posts, from);
      return posts.size();
    }
    for (Outbox member : group) {
      deliverRun(member, posts, from, to);
    }
    return to;
  }

  /**
   * Flushes as it goes, with one write for each member. A pass takes long, and broadcasts come in
   * bursts, so those that are posted while the first few members are served join this pass.
   */
  private void broadcastToCrowd(Outbox[] group, List<Object> posts, int from) {
    int late = posts.size();
    for (int i = 0; i < group.length; i++) {
      deliverRun(group[i], posts, from, posts.size());
      if ((i + 1) % LARGE_GROUP == 0) {
        flushAll();
      }
      if (i + 1 == LARGE_GROUP) {
        takeRunFor(group, posts);
      }
    }
    for (int i = 0; i < LARGE_GROUP; i++) {
      deliverRun(group[i], posts, late, posts.size());
    }
  }

  /** Their bytes stay charged until the next run, which is scheduled. */
  private synchronized void takeRunFor(Outbox[] group, List<Object> posts) {
    List<Object> run = posted.subList(0, endOfRun(posted, 0, group));
    posts.addAll(run);
    run.clear();
  }

  private static int endOfRun(List<Object> posts, int from, Outbox[] group) {
    int to = from;
    while (to < posts.size() && posts.get(to) == group) {
      to += 2;
    }
    return to;
  }

  private void deliverRun(Outbox member, List<Object> posts, int from, int to) {
    for (int i = from; i < to; i += 2) {
      deliver(member, (Outbound) posts.get(i + 1));
    }
  }

  private void deliver(Outbox outbox, Outbound message) {
    if (outbox.finished) {
      return;
    }
    if (outbox.unsent != null || !outbox.link.isWritable()) {
      slowClients.hold(outbox, message);
      return;
    }
    write(outbox, message);
    if (unflushedBytes > FLUSH_EVERY_BYTES) {
      flushAll();
    }
  }

  /** Writes what a client that was behind can take now. */
  void drain(Outbox outbox) {
    for (Outbound next;
        !outbox.finished
            && outbox.link.isWritable()
            && (next = slowClients.next(outbox)) != null; ) {
      write(outbox, next);
    }
    markForFlush(outbox);
    flushAll();
  }

  private void write(Outbox outbox, Outbound message) {
    markForFlush(outbox);
    unflushedMessages++;
    unflushedBytes += RECEIVER_BYTES + message.payloadBytes();
    if (message.isLast()) {
      outbox.finish();
    }
    try {
      outbox.write(message);
    } catch (RuntimeException failure) {
      abort(outbox, failure);
    }
  }

  private void markForFlush(Outbox outbox) {
    if (!outbox.needsFlush) {
      outbox.needsFlush = true;
      toFlush.add(outbox);
    }
  }

  private void flushAll() {
    for (int i = 0; i < toFlush.size(); i++) {
      Outbox outbox = toFlush.get(i);
      outbox.needsFlush = false;
      if (!outbox.finished) {
        flush(outbox);
      }
    }
    toFlush.clear();
    unflushedBytes = 0;
    sent.add(unflushedMessages);
    unflushedMessages = 0;
    if (!sweepScheduled && slowClients.any()) {
      sweepScheduled = true;
      executeAfter(SWEEP_NANOS, this::sweep);
    }
  }

  private void flush(Outbox outbox) {
    try {
      outbox.flush();
      if (!outbox.finished && (outbox.unsent != null || !outbox.link.isWritable())) {
        slowClients.update(outbox);
      }
    } catch (RuntimeException failure) {
      abort(outbox, failure);
    }
  }

  private void sweep() {
    sweepScheduled = slowClients.dropOverdue();
    if (sweepScheduled) {
      executeAfter(SWEEP_ON_NANOS, this::sweep);
    }
    flushAll();
  }

  private void abort(Outbox outbox, RuntimeException failure) {
    log.warn(
        "The protocol failed on the link to {}, which is closed.",
        outbox.link.remoteAddress(),
        failure);
    outbox.finish();
    outbox.link.abort();
  }

  long sent() {
    return sent.sum();
  }

  SlowClients slowClients() {
    return slowClients;
  }

  synchronized boolean isDrained() {
    return !scheduled && !delivering;
  }
}
