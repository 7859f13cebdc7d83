package io.sgs.engine.channel;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Item;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.Payloads;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Text;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A channel as game code sees it. Stored as its tag, its delivery, its listener's handle and its
 * name.
 *
 * <p>The first resumable session to join sets a bit beside the delivery, for good. Every send reads
 * the channel anyway, so that is how it learns whether to go into the delivery log.
 */
final class ChannelObject extends StoredRecord implements Channel {
  static final Names NAMES = new Names(Space.CHANNEL_NAME);

  private static final long serialVersionUID = 1;
  private static final int NAME_AT = 2 + Long.BYTES;
  private static final List<Delivery> DELIVERY_CODES =
      List.of(
          Delivery.UNRELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.RELIABLE);

  private static final int LOGGED_BIT = 1 << 4;

  private byte[] bytes;
  private final transient Transaction txn;
  private transient boolean removed;

  ChannelObject(Transaction txn, long id, byte[] bytes) {
    super(id);
    this.txn = txn;
    this.bytes = bytes;
  }

  static ChannelObject create(Transaction txn, String name, long listener, Delivery delivery) {
    byte[] text = Text.encode(name);
    byte[] bytes =
        ByteBuffer.allocate(NAME_AT + text.length)
            .put(CHANNEL_TAG)
            .put((byte) DELIVERY_CODES.indexOf(delivery))
            .putLong(listener)
            .put(text)
            .array();
    var channel = new ChannelObject(txn, txn.newId(), bytes);
    txn.objects().add(channel, bytes);
    NAMES.set(txn, name, channel.id());
    return channel;
  }

  @Override
  public String getName() {
    check();
    return name();
  }

  @Override
  public Delivery getDelivery() {
    check();
    return delivery();
  }

  @Override
  public boolean hasSessions() {
    check();
    return Memberships.sessionsIn(txn, id(), 1).length > 0;
  }

  @Override
  public Iterator<ClientSession> getSessions() {
    check();
    return new MemberIterator(txn, allMembers());
  }

  @Override
  public Channel join(ClientSession session) {
    return join(Collections.singleton(session));
  }

  @Override
  public Channel join(Set<? extends ClientSession> sessions) {
    check();
    // All are checked first, so that an exception leaves none of them joined.
    List<SessionObject> joining = sessions.stream().map(SessionObject::from).toList();
    joining.forEach(session -> session.checkSupports(delivery()));
    ChannelInfo info = infoOf(id(), bytes);
    for (SessionObject each : joining) {
      check();
      SessionObject session = SessionObject.connected(txn, each.id());
      if (session != null) {
        add(info, session);
      }
    }
    return this;
  }

  private void add(ChannelInfo info, SessionObject session) {
    long sessionId = session.id();
    ChannelListener listener = membershipListener();
    if ((listener != null || session.isResumable()) && Memberships.contains(txn, id(), sessionId)) {
      return;
    }
    Memberships.add(txn, id(), session);
    LiveChannels live = txn.part(LiveChannels.class);
    if (session.isResumable()) {
      startLogging();
      log(Item.joined(sessionId, info), position -> live.joinResumable(info, sessionId, position));
    } else {
      txn.attempt().onRelease(() -> live.join(info, sessionId), 0);
    }
    if (listener != null) {
      listener.memberJoined(this, session);
    }
  }

  @Override
  public Channel leave(ClientSession session) {
    return leave(Collections.singleton(session));
  }

  @Override
  public Channel leave(Set<? extends ClientSession> sessions) {
    check();
    return leave(
        sessions.stream().mapToLong(session -> SessionObject.from(session).id()).toArray());
  }

  @Override
  public Channel leaveAll() {
    check();
    return leave(allMembers());
  }

  private Channel leave(long[] sessionIds) {
    for (int i = 0; i < sessionIds.length && !removed; i++) {
      txn.check();
      ChannelListener listener = membershipListener();
      if (listener == null || Memberships.contains(txn, id(), sessionIds[i])) {
        expel(sessionIds[i]);
        if (listener != null) {
          listener.memberLeft(this, (ClientSession) txn.objects().get(sessionIds[i]));
        }
      }
    }
    return this;
  }

  private void expel(long sessionId) {
    if (isLogged() && Memberships.containsResumable(txn, id(), sessionId)) {
      Memberships.remove(txn, id(), sessionId);
      LiveChannels live = txn.part(LiveChannels.class);
      ChannelInfo info = infoOf(id(), bytes);
      log(Item.left(sessionId, info), position -> live.leaveResumable(info, sessionId, position));
    } else {
      remove(txn, id(), sessionId, true);
    }
  }

  static void remove(Transaction txn, long channelId, long sessionId, boolean tellClient) {
    Memberships.remove(txn, channelId, sessionId);
    LiveChannels live = txn.part(LiveChannels.class);
    txn.attempt().onRelease(() -> live.leave(channelId, sessionId, tellClient), 0);
  }

  @Override
  public Channel send(ByteBuffer message) {
    return send(null, message);
  }

  @Override
  public Channel send(@Nullable ClientSession sender, ByteBuffer message) {
    check();
    broadcast(sender == null ? 0 : SessionObject.from(sender).id(), Payloads.copyOf(message));
    return this;
  }

  /** Handles what a client sent on this channel. */
  void received(SessionObject sender, byte[] payload) {
    if (listenerHandle() == Listeners.NONE) {
      broadcast(sender.id(), payload);
    } else if (Memberships.contains(txn, id(), sender.id())) {
      ChannelListener listener = Listeners.find(txn, listenerHandle(), ChannelListener.class);
      if (listener == null) {
        throw new ObjectNotFoundException(
            "The game has removed the listener of " + this + ". Remove the channel too.");
      }
      listener.receivedMessage(this, sender, Payloads.readOnly(payload));
    }
  }

  private void broadcast(long senderId, byte[] payload) {
    LiveChannels live = txn.part(LiveChannels.class);
    long channelId = id();
    Delivery delivery = delivery();
    if (!isLogged() || Outbound.unreliable(delivery)) {
      txn.attempt()
          .onRelease(() -> live.send(channelId, senderId, payload, delivery), payload.length);
    } else if (senderId == 0 || Memberships.contains(txn, channelId, senderId)) {
      log(
          Item.broadcast(channelId, payload),
          position -> live.sendLogged(channelId, payload, delivery, position));
    }
  }

  private void log(Item item, LongConsumer deliver) {
    txn.part(DeliveryLog.class).append(txn.attempt(), item, deliver);
  }

  private boolean isLogged() {
    return (bytes[1] & LOGGED_BIT) != 0;
  }

  private void startLogging() {
    if (!isLogged()) {
      bytes = bytes.clone();
      bytes[1] |= LOGGED_BIT;
      txn.attempt().write(Key.of(Space.OBJECT, id()), bytes);
    }
  }

  static ChannelInfo infoOf(long id, byte[] stored) {
    return new ChannelInfo(id, Text.decode(stored, NAME_AT, stored.length - NAME_AT));
  }

  @Override
  protected void removing(Transaction current) {
    for (long sessionId : allMembers()) {
      expel(sessionId);
    }
    NAMES.remove(txn, name());
    Listeners.drop(txn, listenerHandle());
    removed = true;
  }

  /**
   * The listener, if it wants to hear joins and leaves. Without one they are blind writes, which
   * never conflict.
   */
  @Nullable ChannelListener membershipListener() {
    ChannelListener listener = Listeners.find(txn, listenerHandle(), ChannelListener.class);
    return listener != null && MembershipHooks.areOverriddenBy(listener) ? listener : null;
  }

  private void check() {
    txn.check();
    if (removed) {
      throw new IllegalStateException(this + " has been removed.");
    }
  }

  private long[] allMembers() {
    return Memberships.sessionsIn(txn, id(), Integer.MAX_VALUE);
  }

  private Delivery delivery() {
    return DELIVERY_CODES.get(bytes[1] & ~LOGGED_BIT);
  }

  private long listenerHandle() {
    return ByteBuffer.wrap(bytes).getLong(2);
  }

  private String name() {
    return infoOf(id(), bytes).name();
  }

  @Override
  public String toString() {
    return "Channel '" + name() + "'";
  }
}
