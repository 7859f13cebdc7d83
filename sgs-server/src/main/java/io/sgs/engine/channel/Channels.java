package io.sgs.engine.channel;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ChannelManager;
import io.sgs.app.Delivery;
import io.sgs.app.NameExistsException;
import io.sgs.app.NameNotBoundException;
import io.sgs.engine.session.LiveSessions;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import org.jspecify.annotations.Nullable;

/** The channel manager, and the channels' side of what sessions do. */
public final class Channels implements ChannelManager, SessionChannels {
  private static final int MAX_NAME_LENGTH = 1000;

  public static void addTo(World world) {
    world.add(SessionChannels.class, new Channels());
    world.add(LiveChannels.class, new LiveChannels(world.part(LiveSessions.class)));
    world.addRecordType(StoredRecord.CHANNEL_TAG, ChannelObject::new);
  }

  @Override
  public Channel createChannel(String name, @Nullable ChannelListener listener, Delivery delivery) {
    Transaction txn = Transaction.current();
    requireNonNull(delivery, "delivery");
    if (requireNonNull(name, "name").length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A channel name of %d characters is over the limit of %d. Use a shorter one."
              .formatted(name.length(), MAX_NAME_LENGTH));
    }
    if (ChannelObject.NAMES.get(txn, name) != Names.UNBOUND) {
      throw new NameExistsException(
          "There is a channel named '" + name + "' already. Get that one, or remove it first.");
    }
    return ChannelObject.create(
        txn, name, listener == null ? Listeners.NONE : Listeners.store(txn, listener), delivery);
  }

  @Override
  public Channel getChannel(String name) {
    Transaction txn = Transaction.current();
    long id = ChannelObject.NAMES.get(txn, name);
    if (id == Names.UNBOUND) {
      throw new NameNotBoundException("There is no channel named '" + name + "'.");
    }
    return (Channel) txn.objects().get(id);
  }

  @Override
  public void received(Transaction txn, SessionObject sender, long channelId, byte[] payload) {
    // The id is the client's word, and must not make us deserialize some other object.
    if (txn.objects().findRecord(channelId, StoredRecord.CHANNEL_TAG)
        instanceof ChannelObject channel) {
      channel.received(sender, payload);
    }
  }

  @Override
  public void leaveAll(Transaction txn, SessionObject session, boolean tellListeners) {
    long[] channelIds = Memberships.channelsOf(txn, session.id());
    for (long channelId : channelIds) {
      ChannelObject.remove(txn, channelId, session.id(), false);
    }
    for (int i = 0; tellListeners && i < channelIds.length; i++) {
      if (txn.objects().find(channelIds[i]) instanceof ChannelObject channel) {
        ChannelListener listener = channel.membershipListener();
        if (listener != null) {
          listener.memberLeft(channel, session);
        }
      }
    }
  }
}
