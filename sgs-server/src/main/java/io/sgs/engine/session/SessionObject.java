package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.DeliveryNotSupportedException;
import io.sgs.app.ObjectIOException;
import io.sgs.auth.Identity;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Item;
import io.sgs.engine.delivery.Trail;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session as game code sees it. Stored as its tag, its deliveries and whether it is resumable as
 * bits, its {@link Home}, its port, the length and bytes of its address, and its owner.
 */
public final class SessionObject extends StoredRecord implements ClientSession {
  private static final long serialVersionUID = 1;
  static final int MAX_REASON_LENGTH = 1000;
  private static final int HOME_AT = 2;
  private static final int PORT_AT = HOME_AT + Home.BYTES;
  private static final int ADDRESS_AT = PORT_AT + Character.BYTES + 1;
  private static final List<Delivery> DELIVERY_BITS =
      List.of(
          Delivery.UNRELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.RELIABLE);
  private static final int RELIABLE_BIT = 1 << 3;
  private static final int RESUMABLE_BIT = 1 << 4;

  private byte[] bytes;
  private final transient Transaction txn;
  private transient boolean ended;
  private transient @Nullable String reason;
  private transient @Nullable String name;

  SessionObject(Transaction txn, long id, byte[] bytes) {
    super(id);
    this.txn = txn;
    this.bytes = bytes;
  }

  static SessionObject create(
      Transaction txn,
      Owner owner,
      @Nullable InetSocketAddress remote,
      Set<Delivery> deliveries,
      boolean resumable) {
    byte[] address =
        remote == null || remote.isUnresolved() ? new byte[0] : remote.getAddress().getAddress();
    int bits = resumable ? RESUMABLE_BIT : 0;
    for (Delivery delivery : deliveries) {
      bits |= 1 << DELIVERY_BITS.indexOf(delivery);
    }
    byte[] bytes =
        owner
            .toRecord(txn, ADDRESS_AT + address.length)
            .put(SESSION_TAG)
            .put((byte) bits)
            .putInt(txn.part(DeliveryLog.class).node())
            .putInt(0)
            .putChar((char) (remote == null ? 0 : remote.getPort()))
            .put((byte) address.length)
            .put(address)
            .array();
    var session = new SessionObject(txn, txn.newId(), bytes);
    txn.objects().add(session, bytes);
    return session;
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
    return remoteAddress(id(), bytes);
  }

  /** Reads, from a stored session, the node that it is on. */
  public static int homeNode(byte[] bytes) {
    return Home.read(ByteBuffer.wrap(bytes).position(HOME_AT)).node();
  }

  /** Reads the address from a stored session. */
  public static @Nullable InetSocketAddress remoteAddress(long id, byte[] bytes) {
    int length = bytes[ADDRESS_AT - 1];
    try {
      return length == 0
          ? null
          : new InetSocketAddress(
              InetAddress.getByAddress(Arrays.copyOfRange(bytes, ADDRESS_AT, ADDRESS_AT + length)),
              ByteBuffer.wrap(bytes).getChar(PORT_AT));
    } catch (UnknownHostException damaged) {
      throw new ObjectIOException("The address of session " + id + " is damaged.", damaged, false);
    }
  }

  @Override
  public Set<Delivery> supportedDeliveries() {
    Set<Delivery> supported = EnumSet.noneOf(Delivery.class);
    for (int bit = 0; bit < DELIVERY_BITS.size(); bit++) {
      if ((bytes[1] & (1 << bit)) != 0) {
        supported.add(DELIVERY_BITS.get(bit));
      }
    }
    return Collections.unmodifiableSet(supported);
  }

  /** The node that delivers to it. */
  public int node() {
    return intAt(HOME_AT);
  }

  int stay() {
    return intAt(HOME_AT + Integer.BYTES);
  }

  Home home() {
    return new Home(node(), stay());
  }

  void moveTo(Home home) {
    bytes = bytes.clone();
    home.writeTo(ByteBuffer.wrap(bytes).position(HOME_AT));
    txn.attempt().write(Key.of(Space.OBJECT, id()), bytes);
  }

  private int intAt(int at) {
    return Ints.fromBytes(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
  }

  public boolean isResumable() {
    return (bytes[1] & RESUMABLE_BIT) != 0;
  }

  public void checkSupports(Delivery delivery) {
    requireNonNull(delivery, "delivery");
    if ((bytes[1] & RELIABLE_BIT) == 0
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
    LiveSessions live = current.part(LiveSessions.class);
    long id = id();
    int node = present.node();
    if (node != live.node() || (isResumable() && !Outbound.unreliable(delivery))) {
      current
          .part(DeliveryLog.class)
          .append(current.attempt(), Item.message(id, payload, delivery), node);
    } else {
      var outbound = new Outbound.Message(payload, delivery);
      current.attempt().onRelease(() -> live.offer(id, outbound), payload.length);
    }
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
      LiveSessions live = current.part(LiveSessions.class);
      long id = id();
      String given = reason;
      if (node() == live.node()) {
        current.attempt().onRelease(() -> live.forceOff(id, given), 0);
      } else {
        current.part(DeliveryLog.class).append(current.attempt(), Item.kicked(id, given), node());
      }
      try {
        end(true);
      } finally {
        // A channel's listener may throw, and a game that catches that must not keep half a
        // session.
        current.objects().delete(id);
      }
    }
  }

  /** Makes it disconnected, though it can still be dereferenced. */
  void end(boolean tellChannelListeners) {
    if (!ended) {
      ended = true;
      endResumability();
      OnlineNames.unlist(txn, this);
      txn.part(SessionChannels.class).leaveAll(txn, this, tellChannelListeners);
    }
  }

  void endResumability() {
    if (isResumable()) {
      ResumeRecord.delete(txn, id());
      if (stay() > 0) {
        Trail.delete(txn.attempt(), id());
      }
    }
  }

  /** What the game gave to {@link #disconnect} in this transaction. */
  @Nullable String reason() {
    return reason;
  }

  private int ownerAt() {
    return ADDRESS_AT + bytes[ADDRESS_AT - 1];
  }

  private Owner owner() {
    return Owner.decode(bytes, ownerAt());
  }

  @Override
  public String toString() {
    return "Session " + id() + " of '" + getName() + "'";
  }
}
