package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.DeliveryNotSupportedException;
import io.sgs.auth.Identity;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionLink;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session as game code sees it, over the bytes of its {@link SessionLayout}. */
public final class SessionObject extends StoredRecord implements ClientSession {
  private static final long serialVersionUID = 1;
  static final int MAX_REASON_LENGTH = 1000;

  private byte[] bytes;
  private final transient Sessions sessions;
  private final transient Transaction txn;
  private transient boolean ended;
  private transient @Nullable String reason;
  private transient @Nullable String name;

  SessionObject(Sessions sessions, Transaction txn, long id, byte[] bytes) {
    super(id);
    this.sessions = sessions;
    this.txn = txn;
    this.bytes = bytes;
  }

  static SessionObject create(Transaction txn, Session session, Owner owner) {
    SessionLink link = requireNonNull(session.connection()).link();
    int node = session.sessions.ownership.node();
    byte[] bytes = SessionLayout.of(txn, owner, link, session.resumption() != null, node);
    var stored = new SessionObject(session.sessions, txn, txn.newId(), bytes);
    txn.objects().add(stored, bytes);
    return stored;
  }

  /** Returns the transaction's copy of a session, or null if it is no longer connected. */
  public static @Nullable SessionObject connected(Transaction txn, long id) {
    return txn.objects().find(id) instanceof SessionObject session && !session.ended
        ? session
        : null;
  }

  /** Checks an argument from game code. */
  public static SessionObject from(ClientSession session) {
    if (requireNonNull(session, "session") instanceof SessionObject ours) {
      return ours;
    }
    throw new IllegalArgumentException(
        "%s is not a session of this server. Pass the one that loggedIn was given."
            .formatted(session.getClass().getName()));
  }

  @Override
  public String getName() {
    if (name == null) {
      name = owner().name();
    }
    return name;
  }

  @Override
  public Identity getIdentity() {
    return owner().identity(Transaction.current());
  }

  @Override
  public @Nullable InetSocketAddress getRemoteAddress() {
    return SessionLayout.remoteAddress(id(), bytes);
  }

  @Override
  public Set<Delivery> supportedDeliveries() {
    return SessionLayout.deliveries(bytes);
  }

  public Home home() {
    return new Home(SessionLayout.node(bytes), SessionLayout.moves(bytes));
  }

  public void setHome(Home home) {
    bytes = SessionLayout.withHome(bytes, home);
    txn.attempt().write(Key.of(Space.OBJECT, id()), bytes);
  }

  public boolean isResumable() {
    return SessionLayout.isResumable(bytes);
  }

  public void checkSupports(Delivery delivery) {
    requireNonNull(delivery, "delivery");
    if (!SessionLayout.isReliable(bytes)
        && supportedDeliveries().stream().noneMatch(own -> own.supportsDelivery(delivery))) {
      throw new DeliveryNotSupportedException(
          "%s supports %s, which does not give %s."
              .formatted(this, supportedDeliveries(), delivery),
          delivery);
    }
  }

  @Override
  public int getMaxMessageLength() {
    return Payloads.MAX_BYTES;
  }

  @Override
  public ClientSession send(ByteBuffer message) {
    return send(message, Delivery.RELIABLE);
  }

  @Override
  public ClientSession send(ByteBuffer message, Delivery delivery) {
    Transaction current = Transaction.current();
    checkSupports(delivery);
    byte[] payload = Payloads.copyOf(message);
    SessionObject present = connectedIn(current);
    if (present == null) {
      throw new IllegalStateException(
          this + " is disconnected. Check isConnected() before sending.");
    }
    present.sessions.router.send(current, present, payload, delivery);
    return this;
  }

  @Override
  public boolean isConnected() {
    return connectedIn(Transaction.current()) != null;
  }

  private @Nullable SessionObject connectedIn(Transaction current) {
    if (current != txn) {
      return connected(current, id());
    }
    return ended ? null : this;
  }

  @Override
  public void disconnect(String reason) {
    Transaction current = Transaction.current();
    if (requireNonNull(reason, "reason").length() > MAX_REASON_LENGTH) {
      throw new IllegalArgumentException(
          "A reason of %d characters is over the limit of %d. Shorten it."
              .formatted(reason.length(), MAX_REASON_LENGTH));
    }
    SessionObject session = connected(current, id());
    if (session != null) {
      session.reason = reason;
      session.removing(current);
    }
  }

  @Override
  protected void removing(Transaction current) {
    if (!ended) {
      sessions.router.disconnect(current, this, reason);
      try {
        end(true);
      } finally {
        // A channel's listener may throw, and a game that catches that must not keep half a
        // session.
        current.objects().delete(id());
      }
    }
  }

  /**
   * Ends the session from outside the game, which sees a lost link that does not come back. Unlike
   * {@link #disconnect}, this leaves the session stored until its {@code disconnected} call has
   * run, because a game that did not remove a session expects to find it there.
   */
  public void evict(String why) {
    // Without its resume record, no crash can bring the session back.
    endResumability();
    sessions.router.disconnect(txn, this, why);
  }

  /** Makes it disconnected, though it can still be dereferenced. */
  void end(boolean tellChannelListeners) {
    if (!ended) {
      ended = true;
      endResumability();
      OnlineNames.unlist(txn, this);
      leaveChannels(tellChannelListeners);
    }
  }

  /** Takes a session that is ending out of its channels. Its client is not told. */
  void leaveChannels(boolean tellListeners) {
    long[] channelIds = Memberships.channelsOf(txn, id());
    for (long channelId : channelIds) {
      Memberships.remove(txn, channelId, id());
      sessions.router.remove(txn, channelId, this);
    }
    for (int i = 0; tellListeners && i < channelIds.length; i++) {
      if (txn.objects().find(channelIds[i]) instanceof ChannelObject channel) {
        ChannelListener listener = channel.membershipListener();
        if (listener != null) {
          listener.memberLeft(channel, this);
        }
      }
    }
  }

  void endResumability() {
    if (isResumable()) {
      ResumeRecord.delete(txn, id());
      sessions.ownership.madeUnresumable(txn, this);
    }
  }

  /** What the game gave to {@link #disconnect} in this transaction. */
  @Nullable String reason() {
    return reason;
  }

  private Owner owner() {
    return Owner.decode(bytes, SessionLayout.ownerAt(bytes));
  }

  @Override
  public String toString() {
    return "Session " + id() + " of '" + getName() + "'";
  }
}
