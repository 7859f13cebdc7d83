package io.sgs.engine.channel;

import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Item;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.LiveSessions;
import java.util.function.ObjLongConsumer;

/** Hands each item of this node's delivery log to whom it concerns. It runs as an effect. */
final class Mailroom implements ObjLongConsumer<Item> {
  private final LiveSessions sessions;
  private final LiveChannels channels;
  private final DeliveryLog log;

  Mailroom(LiveSessions sessions, LiveChannels channels, DeliveryLog log) {
    this.sessions = sessions;
    this.channels = channels;
    this.log = log;
  }

  @Override
  public void accept(Item item, long position) {
    long address = item.address();
    switch (item.kind()) {
      case MESSAGE -> message(item, position);
      case BROADCAST -> channels.sendLogged(address, item.body(), item.delivery(), position);
      case JOINED -> channels.joinLogged(item.channel(), address, position);
      case LEFT -> channels.leaveLogged(item.channel(), address, position);
      case EXPELLED -> channels.leave(item.channel().id(), address, false);
      case KICKED -> sessions.forceOff(address, item.reason());
      case REPLACED -> sessions.replace(address);
      case MOVED -> {
        item.channels().forEach(channel -> channels.leave(channel.id(), address, false));
        sessions.movedAway(address);
      }
    }
  }

  private void message(Item item, long position) {
    var message = new Outbound.Message(item.body(), item.delivery());
    Recipient resumable = sessions.recipientOf(item.address());
    if (resumable == null || message.isSheddable()) {
      sessions.offer(item.address(), message);
    } else {
      resumable.deliver(log.at(position, message));
    }
  }
}
