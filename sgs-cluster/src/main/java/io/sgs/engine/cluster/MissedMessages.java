package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.DeliveryLog;
import io.sgs.engine.session.LoggedMessage;
import io.sgs.engine.session.Output;
import io.sgs.protocol.ChannelInfo;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds in one node's log what was sent to sessions that have since left that node. It needs
 * nothing of the node itself, which may be dead.
 *
 * <p>A broadcast does not list its recipients. But the item with which a session left lists its
 * channels, so one pass backwards from there, undoing each join and leave, knows them at every
 * point. A stay's part of the log begins at its floor, or where the session arrived.
 */
final class MissedMessages {
  private record Visit(long sessionId, int stay) {}

  private record Search(
      LogRetention.Stay stay, Set<Long> channelIds, ArrayDeque<LoggedMessage> found) {}

  private final DeliveryLog log;
  private final int node;
  private final Map<Visit, Search> searches = new HashMap<>();
  private long floor = Long.MAX_VALUE;

  // As of the item being read.
  private final Map<Long, Search> present = new HashMap<>();
  private final Map<Long, ChannelInfo> channels = new HashMap<>();
  private final SetMultimap<Long, Long> members = HashMultimap.create();

  MissedMessages(DeliveryLog log, int node) {
    this.log = log;
    this.node = node;
  }

  /** Returns the messages of a stay on this node, oldest first, which {@link #run} fills in. */
  Collection<LoggedMessage> add(long sessionId, LogRetention.Stay stay) {
    var search = new Search(stay, new HashSet<>(), new ArrayDeque<>());
    floor = Math.min(floor, stay.floor());
    return searches.computeIfAbsent(new Visit(sessionId, stay.number()), first -> search).found;
  }

  /** All the sessions had left by {@code through}. */
  void run(SharedStore store, long through) {
    for (long end = through; end > floor; ) {
      SharedStore.Page page = store.readLogBackwards(node, floor, end);
      if (page.records().isEmpty()) {
        return;
      }
      Lists.reverse(page.records())
          .forEach(stored -> read(ClusterOutputs.decode(stored.item()), stored.position()));
      end = page.edge();
    }
  }

  private void read(Output output, long position) {
    if (output instanceof ClusterOutputs.Moved moved) {
      moved(moved);
    } else if (output instanceof Output.Broadcast sent && channels.containsKey(sent.channelId())) {
      ChannelInfo channel = requireNonNull(channels.get(sent.channelId()));
      var message = new Outbound.Broadcast(channel, sent.payload(), sent.delivery());
      keep(members.get(channel.id()), message, position);
    } else if (output instanceof Output.Send send && present.containsKey(send.sessionId())) {
      keep(
          Set.of(send.sessionId()),
          new Outbound.Message(send.payload(), send.delivery()),
          position);
    } else if (output instanceof Output.Join join && present.containsKey(join.sessionId())) {
      members.remove(join.channel().id(), join.sessionId());
      keep(Set.of(join.sessionId()), new Outbound.Membership(join.channel(), true), position);
    } else if (output instanceof Output.Leave leave
        && leave.tellClient()
        && present.containsKey(leave.sessionId())) {
      addMember(leave.channel(), leave.sessionId());
      keep(Set.of(leave.sessionId()), new Outbound.Membership(leave.channel(), false), position);
    }
  }

  private void moved(ClusterOutputs.Moved moved) {
    long sessionId = moved.sessionId();
    Search later = present.remove(sessionId);
    if (later != null) {
      later.channelIds.forEach(channelId -> members.remove(channelId, sessionId));
    }
    Search search = searches.get(new Visit(sessionId, moved.moves()));
    if (search != null) {
      present.put(sessionId, search);
      moved.channels().forEach(channel -> addMember(channel, sessionId));
    }
  }

  private void addMember(ChannelInfo channel, long sessionId) {
    channels.put(channel.id(), channel);
    members.put(channel.id(), sessionId);
    requireNonNull(present.get(sessionId)).channelIds.add(channel.id());
  }

  private void keep(Set<Long> sessionIds, Outbound message, long position) {
    LoggedMessage logged = log.recoveredAt(position, message);
    for (long sessionId : sessionIds) {
      Search search = requireNonNull(present.get(sessionId));
      if (position > search.stay.floor() && !message.isSheddable()) {
        search.found.addFirst(logged);
      }
    }
  }
}
