package io.sgs.engine.channel;

import com.google.common.primitives.Chars;
import com.google.common.primitives.Ints;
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
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A channel as game code sees it. Stored as its tag, its delivery, its listener's handle, a count
 * of nodes and their numbers, and its name.
 *
 * <p>The first resumable session to join sets a bit beside the delivery, for good. Every send reads
 * the channel anyway, so that is how it learns whether to go into the delivery log. In a cluster,
 * each node adds itself with its first member, and that is how a send learns whose logs.
 */
final class ChannelObject extends StoredRecord implements Channel {
  static final Names NAMES = new Names(Space.CHANNEL_NAME);

  private static final long serialVersionUID = 1;
  private static final int NODE_COUNT_AT = 2 + Long.BYTES;
  private static final int NODES_AT = NODE_COUNT_AT + Character.BYTES;
  private static final int[] ONLY_NODE = {DeliveryLog.ONLY_NODE};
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
        ByteBuffer.allocate(NODES_AT + text.length)
            .put(CHANNEL_TAG)
            .put((byte) DELIVERY_CODES.indexOf(delivery))
            .putLong(listener)
            .putChar((char) 0)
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
    ChannelInfo info = info();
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
    reach(session.node());
    if (session.isResumable()) {
      startLogging();
    }
    if (session.isResumable() || session.node() != live.node()) {
      post(txn, Item.Kind.JOINED, session, info);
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
    LiveChannels live = txn.part(LiveChannels.class);
    long channelId = id();
    boolean resumable = isLogged() && Memberships.containsResumable(txn, channelId, sessionId);
    Memberships.remove(txn, channelId, sessionId);
    SessionObject session =
        resumable || live.node() != DeliveryLog.ONLY_NODE
            ? SessionObject.connected(txn, sessionId)
            : null;
    if (session != null
        && (resumable || (session.node() != live.node() && !session.isResumable()))) {
      post(txn, Item.Kind.LEFT, session, info());
    } else {
      txn.attempt().onRelease(() -> live.leave(channelId, sessionId, true), 0);
    }
  }

  /** Takes out a session that is ending. Its client is not told. */
  static void remove(Transaction txn, long channelId, SessionObject session) {
    long sessionId = session.id();
    Memberships.remove(txn, channelId, sessionId);
    LiveChannels live = txn.part(LiveChannels.class);
    if (session.node() == live.node()) {
      txn.attempt().onRelease(() -> live.leave(channelId, sessionId, false), 0);
    } else {
      post(txn, Item.Kind.EXPELLED, session, new ChannelInfo(channelId, ""));
    }
  }

  private static void post(Transaction txn, Item.Kind change, SessionObject to, ChannelInfo info) {
    txn.part(DeliveryLog.class)
        .append(txn.attempt(), Item.membership(change, to.id(), info), to.node());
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
    int[] nodes = nodes();
    boolean staysHere = nodes.length == 1 && nodes[0] == live.node();
    if (staysHere && (!isLogged() || Outbound.unreliable(delivery))) {
      txn.attempt()
          .onRelease(() -> live.send(channelId, senderId, payload, delivery), payload.length);
    } else if (senderId == 0 || Memberships.contains(txn, channelId, senderId)) {
      txn.part(DeliveryLog.class)
          .append(txn.attempt(), Item.broadcast(channelId, payload, delivery), nodes);
    }
  }

  /** Has broadcasts go to a node from now on, and no longer to those that have been removed. */
  void reach(int node) {
    if (Ints.contains(nodes(), node)) {
      return;
    }
    IntPredicate isRemoved = txn.part(LiveChannels.class).isRemoved;
    int[] nodes =
        IntStream.concat(Arrays.stream(nodes()).filter(isRemoved.negate()), IntStream.of(node))
            .toArray();
    int nameBytes = bytes.length - nameAt(bytes);
    ByteBuffer out = ByteBuffer.allocate(NODES_AT + nodes.length * Integer.BYTES + nameBytes);
    out.put(bytes, 0, NODE_COUNT_AT).putChar((char) nodes.length);
    Arrays.stream(nodes).forEach(out::putInt);
    rewrite(out.put(bytes, nameAt(bytes), nameBytes).array());
  }

  /** A channel that lists none has had members only outside a cluster, if at all. */
  private int[] nodes() {
    if (nodeCount(bytes) == 0) {
      return ONLY_NODE;
    }
    int[] nodes = new int[nodeCount(bytes)];
    ByteBuffer.wrap(bytes).position(NODES_AT).asIntBuffer().get(nodes);
    return nodes;
  }

  private static int nodeCount(byte[] stored) {
    return Chars.fromBytes(stored[NODE_COUNT_AT], stored[NODE_COUNT_AT + 1]);
  }

  private static int nameAt(byte[] stored) {
    return NODES_AT + nodeCount(stored) * Integer.BYTES;
  }

  private void rewrite(byte[] changed) {
    bytes = changed;
    txn.attempt().write(Key.of(Space.OBJECT, id()), bytes);
  }

  private boolean isLogged() {
    return (bytes[1] & LOGGED_BIT) != 0;
  }

  private void startLogging() {
    if (!isLogged()) {
      byte[] changed = bytes.clone();
      changed[1] |= LOGGED_BIT;
      rewrite(changed);
    }
  }

  static ChannelInfo infoOf(long id, byte[] stored) {
    int at = nameAt(stored);
    return new ChannelInfo(id, Text.decode(stored, at, stored.length - at));
  }

  ChannelInfo info() {
    return infoOf(id(), bytes);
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
    return info().name();
  }

  @Override
  public String toString() {
    return "Channel '" + name() + "'";
  }
}
