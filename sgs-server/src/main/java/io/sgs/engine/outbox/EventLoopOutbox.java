package io.sgs.engine.outbox;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.util.concurrent.EventExecutor;
import io.sgs.engine.commit.Backlog;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.wire.DatagramOutput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * The hand-over between the engine and one event loop. Posts gather here while the loop is busy,
 * and it takes them all at once, so that each client gets one flush for however many messages.
 *
 * <p>Writing a message to a link's buffer is cheap, and flushing the link is a system call. So the
 * loop works in slices of many writes and few flushes, and reads its sockets in between. The
 * members of a large channel are flushed from a queue of their own, which replies pass until {@link
 * #MAX_UNFLUSHED_BYTES} have been written. Broadcasts that come while a member waits there join its
 * one flush, because a burst of broadcasts would otherwise cost several system calls per member.
 */
public final class EventLoopOutbox {
  private static final int POST_BYTES = 64;
  private static final int RECEIVER_BYTES = 8;

  /** Charging the backlog in steps keeps most posts off that shared counter. */
  private static final long CHARGE_STEP_BYTES = 64 << 10;

  /** Once links have been given this much, they get no more until all have been flushed. */
  private static final long MAX_UNFLUSHED_BYTES = 4 << 20;

  private static final int WRITES_PER_SLICE = 8192;
  private static final int FLUSHES_PER_SLICE = 128;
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
  private final Runnable runSlice = this::runSlice;
  private final Runnable wakeWorkers = this::wakeWorkers;
  private final LongAdder sent = new LongAdder();

  /** Each post is two elements: an Outbox or an Outbox[], and then its message. */
  @GuardedBy("this")
  private ArrayList<Object> posted = new ArrayList<>();

  @GuardedBy("this")
  private long chargedBytes;

  @GuardedBy("this")
  private long unchargedBytes;

  /** Whether a slice is running or due. */
  @GuardedBy("this")
  private boolean busy;

  // The executor owns the rest.
  private ArrayList<Object> taken = new ArrayList<>();
  private long takenBytes;
  private int nextPost;
  private int nextMember;
  private final ArrayDeque<Outbox> flushSoon = new ArrayDeque<>();
  private final ArrayDeque<Outbox> flushLater = new ArrayDeque<>();
  private long unflushedBytes;
  private long uncountedWrites;
  private boolean wakeScheduled;
  private boolean sweepScheduled;

  EventLoopOutbox(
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
      // The executor's links are closed, so there is nobody left to tell.
    }
  }

  public void executeAfter(long delayNanos, Runnable action) {
    alarms.after(delayNanos, () -> execute(action));
  }

  /** The executor calls this to wake the workers once it has read all its ready sockets. */
  public void wakeWorkersSoon() {
    assert isOnExecutor();
    if (!wakeScheduled) {
      wakeScheduled = true;
      execute(wakeWorkers);
    }
  }

  private void wakeWorkers() {
    wakeScheduled = false;
    workers.wake();
  }

  /** Only Netty's executors can tell, so any other passes. */
  public boolean isOnExecutor() {
    return !(executor instanceof EventExecutor loop) || loop.inEventLoop();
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
      if (busy) {
        return;
      }
      busy = true;
    }
    execute(runSlice);
  }

  private void runSlice() {
    try {
      deliverSome();
      flushSome(flushSoon);
      flushSome(flushLater);
    } catch (RuntimeException bug) {
      // The rest of the posts are lost. An event loop would only log anything less than an Error.
      throw new AssertionError("Delivering messages failed: " + bug, bug);
    }
    boolean allFlushed = flushSoon.isEmpty() && flushLater.isEmpty();
    if (allFlushed) {
      unflushedBytes = 0;
    }
    synchronized (this) {
      busy = !allFlushed || !taken.isEmpty() || !posted.isEmpty();
      if (!busy) {
        return;
      }
    }
    executeAfterReading(runSlice);
  }

  /** Netty runs a task that is added by a task at once, but a scheduled one after its next poll. */
  @SuppressWarnings("FutureReturnValueIgnored") // The scheduled task only queues the slice.
  private void executeAfterReading(Runnable action) {
    if (executor instanceof EventExecutor loop && !loop.isShuttingDown()) {
      loop.schedule(() -> execute(action), 0, TimeUnit.NANOSECONDS);
    } else {
      execute(action);
    }
  }

  private void deliverSome() {
    if (taken.isEmpty()) {
      takePosts();
    }
    int writes = 0;
    while (nextPost < taken.size()
        && writes < WRITES_PER_SLICE
        && unflushedBytes <= MAX_UNFLUSHED_BYTES) {
      if (taken.get(nextPost) instanceof Outbox one) {
        deliver(one, (Outbound) taken.get(nextPost + 1), flushSoon);
        nextPost += 2;
        writes++;
      } else {
        writes += broadcast(WRITES_PER_SLICE - writes);
      }
    }
    sent.add(uncountedWrites);
    uncountedWrites = 0;
    if (nextPost == taken.size()) {
      taken = taken.size() > KEPT_CAPACITY ? new ArrayList<>() : taken;
      taken.clear();
      nextPost = 0;
      if (takenBytes > 0) {
        backlog.remove(takenBytes);
      }
    }
  }

  private synchronized void takePosts() {
    ArrayList<Object> empty = taken;
    taken = posted;
    posted = empty;
    takenBytes = chargedBytes;
    chargedBytes = 0;
    unchargedBytes = 0;
  }

  /**
   * Delivers the next run of posts to one group, member by member, and returns how many writes that
   * took. It stops after about {@code maxWrites}, and the next call goes on from there.
   */
  private int broadcast(int maxWrites) {
    var group = (Outbox[]) taken.get(nextPost);
    int end = nextPost;
    while (end < taken.size() && taken.get(end) == group) {
      end += 2;
    }
    ArrayDeque<Outbox> flushQueue = group.length > LARGE_GROUP ? flushLater : flushSoon;
    int writes = 0;
    while (nextMember < group.length
        && writes < maxWrites
        && unflushedBytes <= MAX_UNFLUSHED_BYTES) {
      Outbox member = group[nextMember++];
      for (int post = nextPost; post < end; post += 2) {
        deliver(member, (Outbound) taken.get(post + 1), flushQueue);
        writes++;
      }
    }
    if (nextMember == group.length) {
      nextMember = 0;
      nextPost = end;
    }
    return writes;
  }

  private void deliver(Outbox outbox, Outbound message, ArrayDeque<Outbox> flushQueue) {
    if (outbox.finished) {
      return;
    }
    if (outbox.unsent != null || !outbox.link.isWritable()) {
      Outbound rest =
          outbox.link instanceof DatagramOutput link ? message.sendAhead(link) : message;
      if (rest != null) {
        slowClients.hold(outbox, rest);
        sweepIfNeeded();
      }
      return;
    }
    write(outbox, message);
    unflushedBytes += RECEIVER_BYTES + message.payloadBytes();
    if (outbox.flushQueue != flushQueue && outbox.flushQueue != flushSoon) {
      outbox.flushQueue = flushQueue;
      flushQueue.addLast(outbox);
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
    flush(outbox);
    sent.add(uncountedWrites);
    uncountedWrites = 0;
  }

  private void write(Outbox outbox, Outbound message) {
    uncountedWrites++;
    if (message.isLast()) {
      outbox.finish();
    }
    try {
      outbox.write(message);
    } catch (RuntimeException failure) {
      abort(outbox, failure);
    }
  }

  private void flushSome(ArrayDeque<Outbox> queue) {
    for (int i = 0; i < FLUSHES_PER_SLICE && !queue.isEmpty(); i++) {
      Outbox outbox = queue.removeFirst();
      if (outbox.flushQueue == queue) {
        outbox.flushQueue = null;
        flush(outbox);
      }
    }
  }

  private void flush(Outbox outbox) {
    try {
      if (!outbox.finished) {
        outbox.flush();
      }
      if (!outbox.finished && (outbox.unsent != null || !outbox.link.isWritable())) {
        slowClients.update(outbox);
        sweepIfNeeded();
      }
    } catch (RuntimeException failure) {
      abort(outbox, failure);
    }
  }

  private void sweepIfNeeded() {
    if (!sweepScheduled && slowClients.any()) {
      sweepScheduled = true;
      executeAfter(SWEEP_NANOS, this::sweep);
    }
  }

  private void sweep() {
    sweepScheduled = slowClients.dropOverdue();
    if (sweepScheduled) {
      executeAfter(SWEEP_ON_NANOS, this::sweep);
    }
    sweepIfNeeded();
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
    return !busy;
  }
}
