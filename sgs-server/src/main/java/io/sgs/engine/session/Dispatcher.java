package io.sgs.engine.session;

import io.netty.util.collection.LongObjectHashMap;
import io.sgs.engine.outbox.Outbound;
import io.sgs.protocol.ChannelInfo;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Hands each {@link Output} to the sessions that it concerns. It knows who is online, and who is in
 * each channel, at this point of the commit order. Once the boot has filled it, only effects use
 * it, so it needs no lock.
 */
public final class Dispatcher {
  /** No position of the delivery log is 0. */
  static final long NOT_LOGGED = 0;

  private final DeliveryLog log;
  private final LongObjectHashMap<Session> sessions = new LongObjectHashMap<>(1024, 0.7f);
  private final Map<Long, LiveChannel> channels = new HashMap<>(); // Each of these has members.

  // Any thread may read these.
  private volatile int count;
  private final LongAdder arrivals = new LongAdder();

  public Dispatcher(DeliveryLog log) {
    this.log = log;
  }

  public void dispatchLogged(Output output, long position) {
    output.dispatch(this, position);
    log.dispatched(position);
  }

  void send(Output.Send send, long position) {
    Session session = find(send.sessionId());
    if (session != null) {
      deliver(session, new Outbound.Message(send.payload(), send.delivery()), position);
    }
  }

  void broadcast(Output.Broadcast message, long position) {
    LiveChannel channel = channels.get(message.channelId());
    if (channel != null && (message.senderId() == 0 || channel.contains(message.senderId()))) {
      channel.send(message.payload(), message.delivery(), position);
    }
  }

  void join(Output.Join join, long position) {
    Session session = find(join.sessionId());
    if (session != null && liveChannel(join.channel()).add(session)) {
      deliver(session, new Outbound.Membership(join.channel(), true), position);
    }
  }

  /** Tells nobody, and returns the instance of {@code channel} that its members share. */
  public ChannelInfo rejoin(ChannelInfo channel, Session session) {
    LiveChannel live = liveChannel(channel);
    live.add(session);
    return live.info;
  }

  void leave(Output.Leave leave, long position) {
    LiveChannel channel = channels.get(leave.channel().id());
    // A client is not told only if its session has durably ended here.
    Session session =
        channel == null ? null : channel.remove(leave.sessionId(), leave.tellClient());
    if (channel != null && channel.isEmpty()) {
      channels.remove(channel.info.id());
    }
    // A resumable member's leave is logged, unless its transaction has also ended the session.
    if (session != null
        && leave.tellClient()
        && (position != NOT_LOGGED || session.resumption() == null)) {
      deliver(session, new Outbound.Membership(leave.channel(), false), position);
    }
  }

  void disconnect(Output.Disconnect disconnect) {
    Session session = find(disconnect.sessionId());
    if (session != null) {
      session.forceOff(disconnect.reason());
    }
  }

  private void deliver(Session session, Outbound message, long position) {
    Resumption resumption = session.resumption();
    if (resumption != null && position != NOT_LOGGED && !message.isSheddable()) {
      resumption.deliver(log.at(position, message));
      return;
    }
    Connection outbox = session.outbox();
    if (outbox != null) {
      outbox.post(message);
    }
  }

  private LiveChannel liveChannel(ChannelInfo channel) {
    return channels.computeIfAbsent(channel.id(), first -> new LiveChannel(channel, log));
  }

  /** Returns null if the session has ended. */
  public @Nullable Session find(long id) {
    return sessions.get(slot(id));
  }

  void add(Session session) {
    if (sessions.put(slot(session.id()), session) == null) {
      arrivals.increment();
    }
    count = sessions.size();
  }

  void remove(Session session) {
    sessions.remove(slot(session.id()));
    count = sessions.size();
  }

  int count() {
    return count;
  }

  long arrivals() {
    return arrivals.sum();
  }

  /** Ids come in runs, and the map probes in a line. No two ids share a product. */
  private static long slot(long id) {
    return id * 0x9E3779B97F4A7C15L;
  }
}
