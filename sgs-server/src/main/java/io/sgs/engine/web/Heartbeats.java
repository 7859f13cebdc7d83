package io.sgs.engine.web;

import io.netty.channel.EventLoop;
import io.sgs.protocol.ProtocolContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Visits each client of one event loop three times in each dead-peer timeout to ping it, and drops
 * a client that is still silent at the third visit. All clients have the same interval, so a list
 * in the order of the last visit is also in the order of the next, and one timer serves it. Only
 * the event loop may use this class.
 */
final class Heartbeats {
  private static final int VISITS = 3;

  /** Clients that come due this close together share a wake-up. */
  private static final int STEPS_PER_INTERVAL = 64;

  /** One client's place in the list. */
  abstract static class Peer {
    private @Nullable Peer previous;
    private @Nullable Peer next;
    private long dueNanos;
    private int silentVisits;

    /** Sends something that a live client answers. */
    abstract void ping();

    /** Whether the client's silence proves nothing for now, as when the server is not reading. */
    abstract boolean isExempt();

    abstract void timedOut();

    final void heard() {
      silentVisits = 0;
    }
  }

  private final EventLoop loop;
  private final Duration interval;
  private @Nullable Peer first;
  private @Nullable Peer last;
  private boolean scheduled;

  Heartbeats(EventLoop loop, ProtocolContext context) {
    this.loop = loop;
    interval = Duration.ofMillis(Math.max(10, context.deadPeerTimeout().toMillis() / VISITS));
  }

  Duration interval() {
    return interval;
  }

  void add(Peer peer) {
    assert loop.inEventLoop();
    append(peer, loop.ticker().nanoTime());
    schedule();
  }

  private void append(Peer peer, long nowNanos) {
    peer.dueNanos = nowNanos + interval.toNanos();
    peer.previous = last;
    if (last == null) {
      first = peer;
    } else {
      last.next = peer;
    }
    last = peer;
  }

  /** Removes a peer, if it is listed. */
  void remove(Peer peer) {
    assert loop.inEventLoop();
    if (peer.previous != null) {
      peer.previous.next = peer.next;
    } else if (first == peer) {
      first = peer.next;
    } else {
      return;
    }
    if (peer.next != null) {
      peer.next.previous = peer.previous;
    } else {
      last = peer.previous;
    }
    peer.previous = null;
    peer.next = null;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A visit reports through its pipeline.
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

  private void visit(Peer peer, long nowNanos) {
    remove(peer);
    peer.silentVisits = peer.isExempt() ? 0 : peer.silentVisits + 1;
    if (peer.silentVisits >= VISITS) {
      peer.timedOut();
    } else {
      append(peer, nowNanos);
      peer.ping();
    }
  }
}
