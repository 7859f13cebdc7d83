package io.sgs.engine.session;

import io.netty.util.collection.LongObjectHashMap;
import io.sgs.engine.delivery.Logged;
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
  private volatile int count;
  private final LongAdder arrivals = new LongAdder();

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

  void post(long id, Outbound message) {
    Outbox outbox = outboxOf(id);
    if (outbox != null) {
      outbox.post(message);
    }
  }

  void deliver(long id, Logged message) {
    if (byId.get(slot(id)) instanceof Recipient recipient) {
      recipient.deliver(message);
    }
  }

  void offer(long id, Outbound message) {
    if (byId.get(slot(id)) instanceof Recipient recipient) {
      recipient.offer(message);
    }
  }

  void forceOff(long id, @Nullable String reason) {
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
