package io.sgs.example.skirmish;

import io.sgs.accounts.client.AccountClient;
import io.sgs.records.Mirror;
import io.sgs.records.MirrorListener;
import io.sgs.records.SimpleRecordClient;
import io.sgs.rooms.client.RoomClient;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A real client that hunts monsters, picks up whatever it sees, and drops most of it again. */
final class Looter {
  final SimpleRecordClient client;
  final CompletableFuture<String> disconnected = new CompletableFuture<>();

  /** The items that the server has said are in the bag, less those that this has asked to drop. */
  final Set<String> held = ConcurrentHashMap.newKeySet();

  /** Items that left the bag's mirror although this had not asked to drop them. */
  final Queue<String> takenBack = new ConcurrentLinkedQueue<>();

  final Set<Long> matches = ConcurrentHashMap.newKeySet();
  final AtomicInteger pickups = new AtomicInteger();
  final AtomicInteger drops = new AtomicInteger();
  final AtomicInteger rewinds = new AtomicInteger();

  /** The player's id, once they have logged in. */
  volatile String player;

  private final RoomClient room;
  private CompletableFuture<?> dropping = CompletableFuture.completedFuture(null);
  private volatile boolean leaving;

  /** Runs {@code moved} each time that an item enters or leaves the bag. */
  Looter(Runnable moved) {
    client =
        new SimpleRecordClient(
            new SimpleRecordClient.Listener() {
              @Override
              public void disconnected(boolean graceful, String reason) {
                disconnected.complete(reason);
              }
            });
    Mirror<Item> bag = client.mirror("bag", Item.class);
    bag.listen(
        new MirrorListener<Item>() {
          @Override
          public void added(String id, Item item) {
            held.add(id);
            pickups.incrementAndGet();
            moved.run();
          }

          @Override
          public void removed(String id, Item item) {
            // The mirror also empties when the session ends.
            if (leaving) {
              return;
            }
            if (held.contains(id)) {
              takenBack.add(id);
            }
            drops.incrementAndGet();
            moved.run();
          }
        });
    client.setVersion(SkirmishGame.VERSION);
    client.on(MatchListener.MatchOver.class, over -> playAgain());
    room = new RoomClient(client.roomTransport());
    room.setInput(this::decide);
    room.setListener(
        new RoomClient.Listener() {
          @Override
          public void joined() {
            matches.add(room.roomId());
          }

          @Override
          public void rewound() {
            rewinds.incrementAndGet();
          }
        });
  }

  CompletableFuture<?> enter(Properties address, Path secret) {
    return new AccountClient(client, address, secret)
        .login()
        .thenAccept(account -> player = account.id())
        .thenCompose(in -> client.request(new Doubles.Play()));
  }

  /** Plays one frame. It keeps every third item, so that bags hold something at each crash. */
  void update() {
    room.update();
    if (dropping.isDone() && room.isLive()) {
      for (String id : held) {
        if (id.hashCode() % 3 != 0) {
          held.remove(id);
          dropping = client.request(new Bags.Drop(id));
          break;
        }
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // If this fails, the items stop moving.
  private void playAgain() {
    client.request(new Doubles.Play());
  }

  void leave() {
    leaving = true;
    client.logout(false);
  }

  private Input decide() {
    Fighter me = room.entities(Fighter.class).mine();
    if (me == null) {
      return new Input(0, 0, 0, false);
    }
    Body monster = nearest(me, Monster.class);
    Body loot = nearest(me, Loot.class);
    float heading = me.angleTo(loot == me ? monster : loot);
    return new Input(
        (float) Math.cos(heading), (float) Math.sin(heading), me.angleTo(monster), true);
  }

  /** Returns the fighter itself if there is none in view. */
  private Body nearest(Fighter me, Class<? extends Body> type) {
    return room.entities(type).stream()
        .map(Body.class::cast)
        .min(Comparator.comparingDouble(me::squaredDistanceTo))
        .orElse(me);
  }
}
