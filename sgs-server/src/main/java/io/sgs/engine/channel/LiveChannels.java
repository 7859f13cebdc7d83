package io.sgs.engine.channel;

import io.sgs.app.Delivery;
import io.sgs.engine.outbox.Audience;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.engine.session.LiveSessions;
import io.sgs.protocol.ChannelInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is in each channel, at this point of the commit order. Only effects use it, so it needs no
 * lock.
 */
final class LiveChannels {
  private static final class Members {
    final ChannelInfo channel;
    final Map<Long, Outbox> bySessionId = new LinkedHashMap<>();
    @Nullable Audience audience; // built again by the first send after a change

    Members(ChannelInfo channel) {
      this.channel = channel;
    }
  }

  private final LiveSessions sessions;
  private final Map<Long, Members> channels = new HashMap<>(); // only those with members

  LiveChannels(LiveSessions sessions) {
    this.sessions = sessions;
  }

  void join(ChannelInfo channel, long sessionId) {
    Outbox outbox = sessions.outboxOf(sessionId);
    if (outbox == null) {
      return;
    }
    Members members = channels.computeIfAbsent(channel.id(), first -> new Members(channel));
    if (members.bySessionId.put(sessionId, outbox) == null) {
      members.audience = null;
      outbox.post(link -> link.joined(channel));
    }
  }

  void leave(long channelId, long sessionId, boolean tellClient) {
    Members members = channels.get(channelId);
    Outbox outbox = members == null ? null : members.bySessionId.remove(sessionId);
    if (members == null || outbox == null) {
      return;
    }
    members.audience = null;
    if (members.bySessionId.isEmpty()) {
      channels.remove(channelId);
    }
    if (tellClient) {
      ChannelInfo channel = members.channel;
      outbox.post(link -> link.left(channel));
    }
  }

  /** A {@code senderId} of 0 is the server. */
  void send(long channelId, long senderId, byte[] payload, Delivery delivery) {
    Members members = channels.get(channelId);
    if (members == null || (senderId != 0 && !members.bySessionId.containsKey(senderId))) {
      return;
    }
    if (members.audience == null) {
      members.audience = new Audience(members.bySessionId.values());
    }
    members.audience.post(new Outbound.Broadcast(members.channel, payload, delivery));
  }
}
