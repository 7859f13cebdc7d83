package io.sgs.engine.channel;

import io.sgs.engine.delivery.Item;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.LiveSessions;
import java.util.function.ObjLongConsumer;

/** Hands each item of this node's delivery log to whom it concerns. It runs as an effect. */
final class Mailroom implements ObjLongConsumer<Item> {
  private final LiveSessions sessions;
  private final LiveChannels channels;

  Mailroom(LiveSessions sessions, LiveChannels channels) {
    this.sessions = sessions;
    this.channels = channels;
  }

  @Override
  public void accept(Item item, long position) {
    long address = item.address();
    switch (item.kind()) {
      case MESSAGE ->
          sessions.deliver(address, new Outbound.Message(item.body(), item.delivery()), position);
      case BROADCAST -> channels.sendLogged(address, item.body(), item.delivery(), position);
      case JOINED -> channels.joinLogged(item.channel(), address, position);
      case LEFT -> channels.leaveLogged(item.channel(), address, position);
      case EXPELLED -> channels.leave(item.channel().id(), address, false);
      case KICKED -> sessions.forceOff(address, item.reason());
      case REPLACED -> sessions.replace(address);
      case MOVED -> {
        item.channels().forEach(channel -> channels.leave(channel.id(), address, false));
        Recipient session = sessions.recipientOf(address);
        if (session != null) {
          session.movedAway();
        }
      }
    }
  }
}
