package io.sgs.engine.net;

import io.netty.channel.EventLoop;
import io.sgs.protocol.ConnectionWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps the {@link ConnectionWatch}es of one event loop. One timer sweeps the watches that have a
 * deadline, and runs only while there are some. An idle connection has no deadline. All state
 * belongs to the loop, except {@code evicted}.
 */
final class ConnectionWatches {
  static final Duration SWEEP_INTERVAL = Duration.ofMillis(100);

  /** Each overdue watch may close a socket, so the loop polls again after handling this many. */
  static final int OVERDUE_PER_TURN = 32;

  /** Longer deadlines are cut to this one, which is never reached and cannot overflow. */
  private static final long LONGEST_NANOS = Long.MAX_VALUE / 4;

  private final EventLoop loop;
  private final InputBudget budget;
  private final Consumer<Throwable> failures;
  private final Queue<Watch> evicted = new ConcurrentLinkedQueue<>();
  private final ArrayList<Watch> timed = new ArrayList<>();
  private boolean sweepScheduled;

  ConnectionWatches(EventLoop loop, InputBudget budget, Consumer<Throwable> failures) {
    this.loop = loop;
    this.budget = budget;
    this.failures = failures;
  }

  ConnectionWatch open(ConnectionWatch.Listener listener) {
    assert loop.inEventLoop();
    return new Watch(listener);
  }

  private void scheduleSweep() {
    if (!sweepScheduled && !timed.isEmpty()) {
      sweepScheduled = true;
      sweepAfter(SWEEP_INTERVAL.toNanos(), Integer.MAX_VALUE);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The sweep catches listeners' failures.
  private void sweepAfter(long delayNanos, int end) {
    loop.schedule(() -> sweep(end), delayNanos, TimeUnit.NANOSECONDS);
  }

  private void sweep(int end) {
    int overdue = 0;
    long nowNanos = loop.ticker().nanoTime();
    // The walk goes backwards, because a removal fills its gap from the end of the list. A listener
    // may remove any number of watches.
    for (int i = Math.min(end, timed.size()) - 1; i >= 0; i = Math.min(i, timed.size()) - 1) {
      Watch watch = timed.get(i);
      if (nowNanos - watch.deadlineNanos >= 0) {
        if (overdue++ == OVERDUE_PER_TURN) {
          sweepAfter(0, i + 1);
          return;
        }
        watch.clearDeadline();
        tell(watch.listener::deadlinePassed);
      }
    }
    sweepScheduled = false;
    if (timed.isEmpty()) {
      timed.trimToSize();
    }
    scheduleSweep();
  }

  private void shedEvicted() {
    for (Watch watch = evicted.poll(); watch != null; watch = evicted.poll()) {
      if (!watch.closed) {
        tell(watch.listener::shed);
      }
    }
  }

  private void tell(Runnable listener) {
    try {
      listener.run();
    } catch (RuntimeException | Error e) {
      failures.accept(e);
    }
  }

  private final class Watch extends InputBudget.Holder implements ConnectionWatch {
    private final ConnectionWatch.Listener listener;
    private int timedIndex = -1;
    private long deadlineNanos;
    private long heldBytes;
    private boolean closed;

    Watch(ConnectionWatch.Listener listener) {
      this.listener = listener;
    }

    @Override
    public void setDeadline(Duration fromNow) {
      assert loop.inEventLoop();
      if (closed) {
        return;
      }
      long nanos = Math.min(TimeUnit.NANOSECONDS.convert(fromNow), LONGEST_NANOS);
      deadlineNanos = loop.ticker().nanoTime() + nanos;
      if (timedIndex < 0) {
        timedIndex = timed.size();
        timed.add(this);
        scheduleSweep();
      }
    }

    @Override
    public void clearDeadline() {
      assert loop.inEventLoop();
      if (timedIndex >= 0) {
        Watch last = timed.remove(timed.size() - 1);
        if (last != this) {
          timed.set(timedIndex, last);
          last.timedIndex = timedIndex;
        }
        timedIndex = -1;
      }
    }

    @Override
    public void setHeldBytes(long bytes) {
      assert loop.inEventLoop();
      if (closed || bytes == heldBytes) {
        return;
      }
      heldBytes = bytes;
      budget.set(this, bytes);
      // Evicted connections are closed now, because a loop reads many sockets before it runs the
      // task that evict() has queued.
      shedEvicted();
    }

    @Override
    public void close() {
      assert loop.inEventLoop();
      closed = true;
      clearDeadline();
      if (heldBytes > 0) {
        heldBytes = 0;
        budget.set(this, 0);
      }
    }

    @Override
    void evict() {
      evicted.add(this);
      if (!loop.isShuttingDown()) {
        loop.execute(ConnectionWatches.this::shedEvicted);
      }
    }
  }
}
