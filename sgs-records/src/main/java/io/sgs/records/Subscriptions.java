package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectNotFoundException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/*
 * The maps that one session mirrors, and how far each snapshot has come. Stored.
 *
 * A subscriber joins the map's channel first, and so gets every later change. Each slice then gives
 * some keys' values as of its own place in commit order. Whichever of the two comes later for a key
 * is the newer, so the client applies both alike, and has the whole map once the last slice is in.
 *
 * The client asks for each slice after the first. So nothing piles up for a slow one, no task needs
 * stopping when it leaves, and a request that a crash interrupts is repeated by resuming.
 */
final class Subscriptions implements ManagedObject, Serializable {
  static final String NAMES = Wire.PREFIX + "session/";

  private static final long serialVersionUID = 1;
  private static final int MAX_MAPS = 1000;

  private static final class Subscription implements Serializable {
    private static final long serialVersionUID = 1;

    final String kind;
    final String id;
    @Nullable String lastKeySent;
    boolean complete;

    Subscription(String kind, String id) {
      this.kind = kind;
      this.id = id;
    }

    /** It exists, since deleting a map ends its subscriptions. */
    StoredMap map() {
      return requireNonNull(StoredMap.find(kind, id));
    }
  }

  private final ManagedReference<ClientSession> session;

  /** The one that was served last is last, so that a large map does not hold up a small one. */
  private final List<Subscription> all = new ArrayList<>();

  private Subscriptions(ManagedReference<ClientSession> session) {
    this.session = session;
  }

  static void add(ClientSession session, StoredMap map) {
    Subscriptions own = of(session);
    if (own == null) {
      own = new Subscriptions(AppContext.getDataManager().createReference(session));
      AppContext.getDataManager().setBinding(NAMES + own.session.getId(), own);
    }
    if (own.find(map.kind, map.id) != null) {
      return;
    }
    if (own.all.size() >= MAX_MAPS) {
      throw new IllegalStateException(
          "%s is subscribed to %d maps, which is the limit. Unsubscribe it from some."
              .formatted(session.getName(), MAX_MAPS));
    }
    // What went before is not for the newcomer: it could name a key that is gone.
    Outgoing.current().flush();
    map.channel().join(session);
    var subscription = new Subscription(map.kind, map.id);
    own.all.add(subscription);
    sendSlice(session, subscription, true);
  }

  static void remove(ClientSession session, String kind, String id) {
    Subscriptions own = of(session);
    Subscription subscription = own == null ? null : own.find(kind, id);
    if (own != null && subscription != null) {
      own.all.remove(subscription);
      subscription.map().channel().leave(session);
      var update = new Update(kind, id);
      update.closes = true;
      Outgoing.current().send(session, update);
    }
  }

  static List<String> idsOf(ClientSession session, String kind) {
    Subscriptions own = of(session);
    return own == null
        ? List.of()
        : own.all.stream()
            .filter(each -> each.kind.equals(kind))
            .map(each -> each.id)
            .sorted()
            .toList();
  }

  static void sendMore(ClientSession session) {
    Subscriptions own = of(session);
    if (own == null) {
      return;
    }
    for (Subscription subscription : List.copyOf(own.all)) {
      if (!subscription.complete && Outgoing.current().allowanceOf(session).isLeft()) {
        sendSlice(session, subscription, false);
        own.all.remove(subscription);
        own.all.add(subscription);
      }
    }
  }

  /** For a client that has kept its session and lost its mirrors. */
  static void startOver(ClientSession session) {
    Subscriptions own = of(session);
    if (own != null) {
      own.all.forEach(subscription -> sendSlice(session, subscription, true));
    }
  }

  static void forget(ManagedReference<ClientSession> session) {
    String name = NAMES + session.getId();
    if (Bindings.find(name, Subscriptions.class) != null) {
      Bindings.remove(name);
    }
  }

  boolean isOrphan() {
    try {
      return !session.get().isConnected();
    } catch (ObjectNotFoundException gone) {
      return true;
    }
  }

  private static @Nullable Subscriptions of(ClientSession session) {
    return session.isConnected()
        ? Bindings.find(
            NAMES + AppContext.getDataManager().getObjectId(session), Subscriptions.class)
        : null;
  }

  private @Nullable Subscription find(String kind, String id) {
    for (Subscription each : all) {
      if (each.id.equals(id) && each.kind.equals(kind)) {
        return each;
      }
    }
    return null;
  }

  private static void sendSlice(ClientSession session, Subscription subscription, boolean first) {
    Outgoing.Allowance allowance = Outgoing.current().allowanceOf(session);
    StoredMap map = subscription.map();
    var update = new Update(map.kind, map.id);
    update.opens = first;
    if (first) {
      subscription.lastKeySent = null;
    }
    String key;
    while ((key = map.keyAfter(subscription.lastKeySent)) != null && allowance.isLeft()) {
      Object value = requireNonNull(map.find(key)).value;
      byte[] json = MirroredMap.encode(RecordShape.of(value.getClass()).toJson(value, false));
      allowance.spend(update.set(key, json));
      subscription.lastKeySent = key;
    }
    subscription.complete = key == null;
    update.completes = subscription.complete;
    Outgoing.current().send(session, update);
  }
}
