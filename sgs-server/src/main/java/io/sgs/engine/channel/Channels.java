package io.sgs.engine.channel;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ChannelManager;
import io.sgs.app.Delivery;
import io.sgs.app.NameExistsException;
import io.sgs.app.NameNotBoundException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.session.LiveSessions;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The channel manager. */
public final class Channels implements ChannelManager {
  private static final int MAX_NAME_LENGTH = 1000;

  /** One manager serves every engine in the JVM, so each engine keeps its own setting. */
  private record Naming(boolean replaces) {}

  public static void addTo(World world, boolean replacesNames, IntPredicate isNodeRemoved) {
    world.add(Naming.class, new Naming(replacesNames));
    LiveSessions sessions = world.part(LiveSessions.class);
    DeliveryLog log = world.part(DeliveryLog.class);
    var live = new LiveChannels(sessions, log, isNodeRemoved);
    log.readBy(new Mailroom(sessions, live));
    world.add(LiveChannels.class, live);
    world.add(SessionChannels.class, new ChannelsOfSessions(live));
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
    if (!txn.part(Naming.class).replaces() && ChannelObject.NAMES.get(txn, name) != Names.UNBOUND) {
      throw new NameExistsException(
          ("There is a channel named '%s' already. Get that one, or remove it first. To move the"
                  + " name to the new channel, as Darkstar does, set %s=true.")
              .formatted(name, Settings.CHANNEL_REPLACES));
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
}
