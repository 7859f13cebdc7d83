package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Delivery;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.engine.outbox.Recipients;
import io.sgs.protocol.ChannelInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A channel's members at this point of the commit order. Only effects use it.
 *
 * <p>While the members and their links stay the same, a broadcast costs one post for each event
 * loop, and a check of each member that has no link. The loops write it to their own clients. For
 * resumable members it is kept once, in the {@link BroadcastHistory}.
 */
final class LiveChannel {
  /** Who gets a broadcast at once, and the resumable members that are waiting for a link. */
  private record Links(Recipients linked, List<Resumption> unlinked) {}

  final ChannelInfo info;
  private final DeliveryLog log;
  private final Map<Long, Session> members = new LinkedHashMap<>();
  private @Nullable BroadcastHistory history; // It comes with the first resumable member.
  private @Nullable Links links; // The first send after a change lists them again.

  LiveChannel(ChannelInfo info, DeliveryLog log) {
    this.info = info;
    this.log = log;
  }

  /** Returns false if it is a member already. */
  boolean add(Session session) {
    if (members.putIfAbsent(session.id(), session) != null) {
      return false;
    }
    links = null;
    Resumption resumption = session.resumption();
    if (resumption != null) {
      if (history == null) {
        history = new BroadcastHistory(this, log);
      }
      resumption.subscribe(history);
    }
    return true;
  }

  /** Returns null if it was no member. One that will never resume need not keep what it lacks. */
  @Nullable Session remove(long sessionId, boolean mayResume) {
    Session session = members.remove(sessionId);
    if (session != null) {
      links = null;
      Resumption resumption = session.resumption();
      if (resumption != null) {
        resumption.unsubscribe(requireNonNull(history), mayResume);
      }
    }
    return session;
  }

  /** A resumable member has lost its link, or got another. */
  void linksChanged() {
    links = null;
  }

  void send(byte[] payload, Delivery delivery, long position) {
    if (links == null) {
      links = listLinks();
    }
    Outbound message = new Outbound.Broadcast(info, payload, delivery);
    if (history == null || position == Dispatcher.NOT_LOGGED || message.isSheddable()) {
      links.linked.post(message);
      return;
    }
    LoggedMessage logged = log.at(position, message);
    // The message is kept before it is posted, so that no client can acknowledge it earlier.
    if (history.add(logged)) {
      members.values().stream()
          .map(Session::resumption)
          .filter(Objects::nonNull)
          .forEach(Resumption::watch);
    }
    links.linked.post(logged);
    links.unlinked.forEach(Resumption::keepToBacklog);
  }

  private Links listLinks() {
    var linked = new ArrayList<Outbox>(members.size());
    var unlinked = new ArrayList<Resumption>();
    for (Session member : members.values()) {
      Connection outbox = member.outbox();
      Resumption resumption = member.resumption();
      // A member has neither if it is left from an earlier boot, and has yet to depart.
      if (outbox != null) {
        linked.add(outbox);
      } else if (resumption != null) {
        unlinked.add(resumption);
      }
    }
    return new Links(new Recipients(linked), unlinked);
  }

  boolean contains(long sessionId) {
    return members.containsKey(sessionId);
  }

  boolean isEmpty() {
    return members.isEmpty();
  }
}
