package io.sgs.engine.delivery;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.protocol.ChannelInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Delivers the stored log again at boot, before any transaction runs.
 *
 * <p>A broadcast does not list its recipients, and the store has only today's members. But the log
 * has just the joins and leaves that changed something, so a first pass finds who was in each
 * channel where the log begins, and a second goes forward from there.
 */
public final class Recovery {
  private static final int PAGE = 256;

  private record Member(long channelId, long sessionId) {}

  private final Store store;
  private final DeliveryLog log;
  private final Checkpoint checkpoint;
  private final Map<Long, ? extends Recipient> recipients;
  private final Map<Long, ChannelInfo> channels = new HashMap<>();
  private final SetMultimap<Long, Long> members = LinkedHashMultimap.create();

  public Recovery(
      Store store,
      DeliveryLog log,
      Checkpoint checkpoint,
      Map<Long, ? extends Recipient> recipients) {
    this.store = store;
    this.log = log;
    this.checkpoint = checkpoint;
    this.recipients = recipients;
  }

  /** Notes a membership that the store has now. Call it for each before {@link #run}. */
  public void addMember(ChannelInfo channel, long sessionId) {
    channels.put(channel.id(), channel);
    members.put(channel.id(), sessionId);
  }

  public void run() {
    log.recoveredThrough(checkpoint.settled());
    var seen = new HashSet<Member>();
    forEachItem(
        (item, position) -> {
          log.recoveredThrough(Math.max(checkpoint.settled(), position));
          if ((item.kind() == Item.Kind.JOINED || item.kind() == Item.Kind.LEFT)
              && seen.add(new Member(item.channel().id(), item.address()))) {
            setMember(item, item.kind() == Item.Kind.LEFT);
          }
        });
    if (!recipients.isEmpty()) {
      forEachItem(this::replay);
    }
  }

  private void replay(Item item, long position) {
    switch (item.kind()) {
      case MESSAGE ->
          deliver(
              item.address(),
              log.recoveredAt(position, new Outbound.Message(item.body(), item.delivery())));
      case BROADCAST -> broadcast(item, position);
      default -> {
        boolean joined = item.kind() == Item.Kind.JOINED;
        setMember(item, joined);
        deliver(
            item.address(),
            log.recoveredAt(position, new Outbound.Membership(item.channel(), joined)));
      }
    }
  }

  private void broadcast(Item item, long position) {
    ChannelInfo channel = channels.get(item.address());
    if (channel != null) {
      Logged message =
          log.recoveredAt(position, new Outbound.Broadcast(channel, item.body(), item.delivery()));
      members.get(channel.id()).forEach(sessionId -> deliver(sessionId, message));
    }
  }

  private void deliver(long sessionId, Logged message) {
    Recipient recipient = recipients.get(sessionId);
    if (recipient != null && message.position() > checkpoint.positionOf(sessionId)) {
      recipient.deliver(message);
    }
  }

  private void setMember(Item change, boolean member) {
    if (member && recipients.containsKey(change.address())) {
      addMember(change.channel(), change.address());
    } else {
      members.remove(change.channel().id(), change.address());
    }
  }

  private void forEachItem(ObjLongConsumer<Item> action) {
    KeyRange range = KeyRange.all(Space.DELIVERY);
    List<Version> page = store.scan(range, PAGE);
    while (!page.isEmpty()) {
      for (Version entry : page) {
        List<Item> items = entry.parse(Item::decodeAll);
        long position = entry.key().number() - items.size();
        for (Item item : items) {
          action.accept(item, ++position);
        }
      }
      page = store.scan(range.after(page.get(page.size() - 1).key()), PAGE);
    }
  }
}
