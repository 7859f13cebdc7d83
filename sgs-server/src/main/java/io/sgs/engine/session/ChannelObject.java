package io.sgs.engine.session;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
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
import org.jspecify.annotations.Nullable;

/** A channel as game code sees it, over the bytes of its {@link ChannelLayout}. */
public final class ChannelObject extends StoredRecord implements Channel {
  static final Names NAMES = new Names(Space.CHANNEL_NAME);

  private static final long serialVersionUID = 1;

  private byte[] bytes;
  private final transient Router router;
  private final transient Transaction txn;
  private transient boolean removed;

  ChannelObject(Router router, Transaction txn, long id, byte[] bytes) {
    super(id);
    this.router = router;
    this.txn = txn;
    this.bytes = bytes;
  }

  static ChannelObject create(
      Router router, Transaction txn, String name, long listener, Delivery delivery) {
    byte[] bytes = ChannelLayout.of(name, listener, delivery);
    var channel = new ChannelObject(router, txn, txn.newId(), bytes);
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
    for (SessionObject each : joining) {
      check();
      SessionObject session = SessionObject.connected(txn, each.id());
      if (session != null) {
        add(session);
      }
    }
    return this;
  }

  private void add(SessionObject session) {
    long sessionId = session.id();
    ChannelListener listener = membershipListener();
    if ((listener != null || session.isResumable()) && Memberships.contains(txn, id(), sessionId)) {
      return;
    }
    Memberships.add(txn, id(), session);
    router.join(txn, this, session);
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
    router.leave(txn, this, sessionId);
    Memberships.remove(txn, id(), sessionId);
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
    router.broadcast(txn, this, new Output.Broadcast(id(), senderId, payload, delivery()));
  }

  /** The stored list of the servers that have had members. A lone server keeps none. */
  public int[] nodes() {
    return ChannelLayout.nodes(bytes);
  }

  public void setNodes(int[] nodes) {
    rewrite(ChannelLayout.withNodes(bytes, nodes));
  }

  private void rewrite(byte[] changed) {
    bytes = changed;
    txn.attempt().write(Key.of(Space.OBJECT, id()), bytes);
  }

  boolean isLogged() {
    return ChannelLayout.isLogged(bytes);
  }

  void markLogged() {
    if (!isLogged()) {
      rewrite(ChannelLayout.logged(bytes));
    }
  }

  public ChannelInfo info() {
    return new ChannelInfo(id(), name());
  }

  @Override
  protected void removing(Transaction current) {
    for (long sessionId : allMembers()) {
      expel(sessionId);
    }
    // The name may have moved to a newer channel, under sgs.channel.replace.
    if (NAMES.get(txn, name()) == id()) {
      NAMES.remove(txn, name());
    }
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

  Delivery delivery() {
    return ChannelLayout.delivery(bytes);
  }

  private long listenerHandle() {
    return ChannelLayout.listener(bytes);
  }

  private String name() {
    return ChannelLayout.name(bytes);
  }

  @Override
  public String toString() {
    return "Channel '" + name() + "'";
  }
}
