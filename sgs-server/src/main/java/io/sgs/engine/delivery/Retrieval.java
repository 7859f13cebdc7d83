package io.sgs.engine.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.store.SharedStore;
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
public final class Retrieval {
  private record Visit(long sessionId, int stay) {}

  private record Search(Trail.Stay stay, Set<Long> channelIds, ArrayDeque<Logged> found) {}

  private final DeliveryLog log;
  private final int node;
  private final Map<Visit, Search> searches = new HashMap<>();
  private long floor = Long.MAX_VALUE;

  // As of the item being read.
  private final Map<Long, Search> present = new HashMap<>();
  private final Map<Long, ChannelInfo> channels = new HashMap<>();
  private final SetMultimap<Long, Long> members = HashMultimap.create();

  public Retrieval(DeliveryLog log, int node) {
    this.log = log;
    this.node = node;
  }

  /** Returns the messages of a stay on this node, oldest first, which {@link #run} fills in. */
  public Collection<Logged> add(long sessionId, Trail.Stay stay) {
    var search = new Search(stay, new HashSet<>(), new ArrayDeque<>());
    floor = Math.min(floor, stay.floor());
    return searches.computeIfAbsent(new Visit(sessionId, stay.number()), first -> search).found;
  }

  /** All the sessions had left by {@code through}. */
  public void run(SharedStore store, long through) {
    for (long end = through; end > floor; ) {
      SharedStore.Page page = store.lastMail(node, floor, end);
      if (page.mail().isEmpty()) {
        return;
      }
      Lists.reverse(page.mail()).forEach(mail -> read(Item.decode(mail.item()), mail.position()));
      end = page.edge();
    }
  }

  private void read(Item item, long position) {
    if (item.kind() == Item.Kind.MOVED) {
      moved(item);
    } else if (item.kind() == Item.Kind.BROADCAST) {
      broadcast(item, position);
    } else if (present.containsKey(item.address())) {
      addressed(item, position);
    }
  }

  private void moved(Item item) {
    long sessionId = item.address();
    Search later = present.remove(sessionId);
    if (later != null) {
      later.channelIds.forEach(channelId -> members.remove(channelId, sessionId));
    }
    Search search = searches.get(new Visit(sessionId, item.stay()));
    if (search != null) {
      present.put(sessionId, search);
      item.channels().forEach(channel -> addMember(channel, sessionId));
    }
  }

  private void broadcast(Item item, long position) {
    ChannelInfo channel = channels.get(item.address());
    if (channel != null) {
      Logged message =
          log.recoveredAt(position, new Outbound.Broadcast(channel, item.body(), item.delivery()));
      members.get(channel.id()).forEach(sessionId -> keep(sessionId, item, message));
    }
  }

  private void addressed(Item item, long position) {
    long sessionId = item.address();
    Outbound message;
    switch (item.kind()) {
      case MESSAGE -> message = new Outbound.Message(item.body(), item.delivery());
      case JOINED -> {
        members.remove(item.channel().id(), sessionId);
        message = new Outbound.Membership(item.channel(), true);
      }
      case LEFT -> {
        addMember(item.channel(), sessionId);
        message = new Outbound.Membership(item.channel(), false);
      }
      default -> {
        return;
      }
    }
    keep(sessionId, item, log.recoveredAt(position, message));
  }

  private void addMember(ChannelInfo channel, long sessionId) {
    channels.put(channel.id(), channel);
    members.put(channel.id(), sessionId);
    requireNonNull(present.get(sessionId)).channelIds.add(channel.id());
  }

  private void keep(long sessionId, Item item, Logged message) {
    Search search = requireNonNull(present.get(sessionId));
    if (message.position() > search.stay.floor() && !Outbound.unreliable(item.delivery())) {
      search.found.addFirst(message);
    }
  }
}
