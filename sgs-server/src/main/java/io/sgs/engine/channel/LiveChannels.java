package io.sgs.engine.channel;

import io.sgs.app.Delivery;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Logged;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.outbox.Audience;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.engine.session.LiveSessions;
import io.sgs.protocol.ChannelInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Who is in each channel, at this point of the commit order. Only effects use it, so it needs no
 * lock.
 */
final class LiveChannels {
  private static final class Members {
    final ChannelInfo channel;
    final Map<Long, Outbox> plain = new LinkedHashMap<>();
    final Map<Long, Recipient> resumable = new LinkedHashMap<>();
    @Nullable Audience audience; // of the plain ones; built again by the first send after a change

    Members(ChannelInfo channel) {
      this.channel = channel;
    }

    boolean contains(long sessionId) {
      return plain.containsKey(sessionId) || resumable.containsKey(sessionId);
    }

    Outbound sendToPlain(byte[] payload, Delivery delivery) {
      if (audience == null) {
        audience = new Audience(plain.values());
      }
      var message = new Outbound.Broadcast(channel, payload, delivery);
      audience.post(message);
      return message;
    }
  }

  /** Tells the nodes that a cluster has forgotten. Any thread may use it. */
  final IntPredicate isRemoved;

  private final LiveSessions sessions;
  private final DeliveryLog log;
  private final Map<Long, Members> channels = new HashMap<>(); // only those with members

  LiveChannels(LiveSessions sessions, DeliveryLog log, IntPredicate isRemoved) {
    this.isRemoved = isRemoved;
    this.sessions = sessions;
    this.log = log;
  }

  int node() {
    return log.node();
  }

  void join(ChannelInfo channel, long sessionId) {
    Outbox outbox = sessions.outboxOf(sessionId);
    if (outbox == null) {
      return;
    }
    Members members = membersOf(channel);
    if (members.plain.put(sessionId, outbox) == null) {
      members.audience = null;
      outbox.post(new Outbound.Membership(channel, true));
    }
  }

  void joinLogged(ChannelInfo channel, long sessionId, long position) {
    Recipient session = sessions.recipientOf(sessionId);
    if (session == null) {
      join(channel, sessionId);
    } else {
      addResumable(channel, sessionId, session);
      session.deliver(log.at(position, new Outbound.Membership(channel, true)));
    }
  }

  /** Tells nobody. Returns the instance of {@code channel} that its members share. */
  ChannelInfo addResumable(ChannelInfo channel, long sessionId, Recipient session) {
    Members members = membersOf(channel);
    members.resumable.put(sessionId, session);
    return members.channel;
  }

  void leave(long channelId, long sessionId, boolean tellClient) {
    Members members = channels.get(channelId);
    if (members == null) {
      return;
    }
    members.resumable.remove(sessionId);
    Outbox outbox = members.plain.remove(sessionId);
    if (outbox != null) {
      members.audience = null;
      if (tellClient) {
        outbox.post(new Outbound.Membership(members.channel, false));
      }
    }
    if (members.plain.isEmpty() && members.resumable.isEmpty()) {
      channels.remove(channelId);
    }
  }

  void leaveLogged(ChannelInfo channel, long sessionId, long position) {
    leave(channel.id(), sessionId, true);
    Recipient session = sessions.recipientOf(sessionId);
    if (session != null) {
      session.deliver(log.at(position, new Outbound.Membership(channel, false)));
    }
  }

  /** Sends what is not in the delivery log. A {@code senderId} of 0 is the server. */
  void send(long channelId, long senderId, byte[] payload, Delivery delivery) {
    Members members = channels.get(channelId);
    if (members != null && (senderId == 0 || members.contains(senderId))) {
      Outbound message = members.sendToPlain(payload, delivery);
      members.resumable.values().forEach(session -> session.offer(message));
    }
  }

  void sendLogged(long channelId, byte[] payload, Delivery delivery, long position) {
    Members members = channels.get(channelId);
    if (Outbound.unreliable(delivery)) {
      send(channelId, 0, payload, delivery);
    } else if (members != null) {
      Logged message = log.at(position, members.sendToPlain(payload, delivery));
      members.resumable.values().forEach(session -> session.deliver(message));
    }
  }

  private Members membersOf(ChannelInfo channel) {
    return channels.computeIfAbsent(channel.id(), first -> new Members(channel));
  }
}
