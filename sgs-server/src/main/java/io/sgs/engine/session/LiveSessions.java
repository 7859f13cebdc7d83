package io.sgs.engine.session;

import io.netty.util.collection.LongObjectHashMap;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The accepted sessions by id. Only effects use it, so it follows commit order and needs no lock.
 */
public final class LiveSessions {
  private final LongObjectHashMap<Session> byId = new LongObjectHashMap<>(1024, 0.7f);
  private final DeliveryLog log;
  private volatile int count;
  private final LongAdder arrivals = new LongAdder();

  LiveSessions(DeliveryLog log) {
    this.log = log;
  }

  /** That of the node that they are on. Any thread may ask. */
  DeliveryLog log() {
    return log;
  }

  /** Returns null if the session has ended, or has no link. */
  public @Nullable Outbox outboxOf(long id) {
    Session session = byId.get(slot(id));
    return session == null ? null : session.connection();
  }

  /** Returns null if the session has ended, or is not resumable. */
  public @Nullable Recipient recipientOf(long id) {
    return byId.get(slot(id)) instanceof Recipient recipient ? recipient : null;
  }

  /** Any thread may ask. */
  public int count() {
    return count;
  }

  /** How many there have been since the boot. Any thread may ask. */
  public long arrivals() {
    return arrivals.sum();
  }

  /** Sends a message that is kept nowhere, if the session has a link. */
  void offer(long id, Outbound message) {
    Session session = byId.get(slot(id));
    if (session != null) {
      session.offer(message);
    }
  }

  /** Sends a message that is at {@code position} in the log. A resumable session keeps it. */
  public void deliver(long id, Outbound message, long position) {
    Session session = byId.get(slot(id));
    if (session instanceof Recipient resumable && !message.isSheddable()) {
      resumable.deliver(log.at(position, message));
    } else if (session != null) {
      session.offer(message);
    }
  }

  /** Ends a session whose player is logging in on another node. */
  public void replace(long id) {
    Session session = byId.get(slot(id));
    if (session != null) {
      session.end(false);
    }
  }

  public void forceOff(long id, @Nullable String reason) {
    Session session = byId.get(slot(id));
    if (session != null) {
      session.forceOff(reason);
    }
  }

  void add(Session session) {
    byId.put(slot(session.id()), session);
    arrivals.increment();
    count = byId.size();
  }

  void remove(Session session) {
    byId.remove(slot(session.id()));
    count = byId.size();
  }

  /** Ids come in runs, and the map probes in a line. No two ids share a product. */
  private static long slot(long id) {
    return id * 0x9E3779B97F4A7C15L;
  }
}
