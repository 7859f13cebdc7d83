package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ChannelManager;
import io.sgs.app.Delivery;
import io.sgs.app.NameExistsException;
import io.sgs.app.NameNotBoundException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/** The channel manager. */
public final class Channels implements ChannelManager, StoredRecord.Reader {
  private static final int MAX_NAME_LENGTH = 1000;

  private final Router router;
  private final boolean replacesNames;

  public Channels(Router router, boolean replacesNames) {
    this.router = router;
    this.replacesNames = replacesNames;
  }

  @Override
  public StoredRecord read(Transaction txn, long id, byte[] bytes) {
    return new ChannelObject(router, txn, id, bytes);
  }

  @Override
  public Channel createChannel(String name, @Nullable ChannelListener listener, Delivery delivery) {
    Transaction txn = Transaction.current();
    var current = (Channels) txn.managers().getChannelManager();
    requireNonNull(delivery, "delivery");
    if (requireNonNull(name, "name").length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A channel name of %d characters is over the limit of %d. Use a shorter one."
              .formatted(name.length(), MAX_NAME_LENGTH));
    }
    if (!current.replacesNames && ChannelObject.NAMES.get(txn, name) != Names.UNBOUND) {
      throw new NameExistsException(
          ("There is a channel named '%s' already. Get that one, or remove it first. To move the"
                  + " name to the new channel, as Darkstar does, set %s=true.")
              .formatted(name, Settings.CHANNEL_REPLACES));
    }
    return ChannelObject.create(
        current.router,
        txn,
        name,
        listener == null ? Listeners.NONE : Listeners.store(txn, listener),
        delivery);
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
