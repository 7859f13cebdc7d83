package io.sgs.engine.web;

import io.netty.channel.EventLoop;
import io.sgs.protocol.ProtocolContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Visits each client of one event loop three times per dead-peer timeout, to draw a sign of life
 * from it, and drops one that has given none by the third visit. All have the same interval, so a
 * list in the order of the last visit is also in the order of the next, and one timer serves it.
 * Loop only.
 */
final class Heartbeats {
  private static final int VISITS = 3;

  /** Clients that come due this close together share a wake-up. */
  private static final int STEPS_PER_INTERVAL = 64;

  /** One client's place in the list. */
  abstract static class Pulse {
    private @Nullable Pulse previous;
    private @Nullable Pulse next;
    private long dueNanos;
    private int silentVisits;

    /** Sends something that a live client answers. */
    abstract void prompt();

    /** True while silence proves nothing, as when we are not reading. */
    abstract boolean isExcused();

    abstract void vanished();

    final void heard() {
      silentVisits = 0;
    }
  }

  private final EventLoop loop;
  private final Duration interval;
  private @Nullable Pulse first;
  private @Nullable Pulse last;
  private boolean scheduled;

  Heartbeats(EventLoop loop, ProtocolContext context) {
    this.loop = loop;
    interval = Duration.ofMillis(Math.max(10, context.deadPeerTimeout().toMillis() / VISITS));
  }

  Duration interval() {
    return interval;
  }

  void add(Pulse pulse) {
    append(pulse, loop.ticker().nanoTime());
    schedule();
  }

  private void append(Pulse pulse, long nowNanos) {
    assert loop.inEventLoop();
    pulse.dueNanos = nowNanos + interval.toNanos();
    pulse.previous = last;
    if (last == null) {
      first = pulse;
    } else {
      last.next = pulse;
    }
    last = pulse;
  }

  /** Does nothing if it is not listed. */
  void remove(Pulse pulse) {
    if (pulse.previous != null) {
      pulse.previous.next = pulse.next;
    } else if (first == pulse) {
      first = pulse.next;
    } else {
      return;
    }
    if (pulse.next != null) {
      pulse.next.previous = pulse.previous;
    } else {
      last = pulse.previous;
    }
    pulse.previous = null;
    pulse.next = null;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // a visit reports through its pipeline
  private void schedule() {
    if (!scheduled && first != null) {
      scheduled = true;
      loop.schedule(
          this::visitDue, first.dueNanos - loop.ticker().nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  private void visitDue() {
    long nowNanos = loop.ticker().nanoTime();
    long untilNanos = nowNanos + interval.toNanos() / STEPS_PER_INTERVAL;
    try {
      while (first != null && first.dueNanos - untilNanos <= 0) {
        visit(first, nowNanos);
      }
    } finally {
      scheduled = false;
      schedule();
    }
  }

  private void visit(Pulse pulse, long nowNanos) {
    remove(pulse);
    pulse.silentVisits = pulse.isExcused() ? 0 : pulse.silentVisits + 1;
    if (pulse.silentVisits >= VISITS) {
      pulse.vanished();
    } else {
      append(pulse, nowNanos);
      pulse.prompt();
    }
  }
}
