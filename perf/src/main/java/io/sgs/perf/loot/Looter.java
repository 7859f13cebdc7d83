package io.sgs.perf.loot;

import io.sgs.matchmaking.LeftQueue;
import io.sgs.matchmaking.LeftQueueReason;
import io.sgs.records.Request;
import io.sgs.records.SimpleRecordClient;
import io.sgs.rooms.client.RoomClient;
import java.net.InetAddress;
import java.util.Properties;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One player, who queues, plays and queues again. The lock of its {@link Looters} guards it, and
 * what the client's threads hear waits for the next frame.
 */
final class Looter {
  enum State {
    LOGGING_IN,
    IDLE,
    QUEUED,
    SEATED
  }

  /** A client gives a silent link up after two of these. */
  private static final int HEARTBEAT_MILLIS = 1000;

  // The chances at each tick. Items are dropped a little faster than they are picked up.
  private static final double DROP_CHANCE = 0.06;
  private static final double GRAB_CHANCE = 0.05;

  private final Looters all;
  private final String name;
  private final Queue<Runnable> heard = new ConcurrentLinkedQueue<>();
  private final SimpleRecordClient client = new SimpleRecordClient(new Connection());
  private final RoomClient room = new RoomClient(client.roomTransport());
  private final SplittableRandom random = new SplittableRandom();

  private State state = State.LOGGING_IN;
  private long match;
  private double lastTick; // It is 0 until the match has been seen.
  private long lastTickNanos = System.nanoTime();
  private Messages.@Nullable Standing standing;

  Looter(Looters all, int number) {
    this.all = all;
    this.name = LootGame.PLAYER + number;
    on(Messages.Matched.class, matched -> matched(matched.room()));
    on(Messages.Ended.class, ended -> ended(ended.room()));
    on(
        Messages.Got.class,
        got -> check(all.moves.add(got.item()), "It got a copy of " + got.item()));
    on(Messages.Broken.class, broken -> check(false, broken.what()));
    on(LeftQueue.class, left -> check(left.reason() == LeftQueueReason.MATCHED, "It got " + left));
    room.setInterpolating(false);
    room.setInput(this::play);
    room.setListener(new Visits());
  }

  private <E extends Record> void on(Class<E> type, Consumer<E> action) {
    client.on(type, event -> heard.add(() -> action.accept(event)));
  }

  void logIn(int port) {
    var properties = new Properties();
    properties.setProperty("host", InetAddress.getLoopbackAddress().getHostAddress());
    properties.setProperty("port", Integer.toString(port));
    properties.setProperty("resume", "true");
    properties.setProperty("heartbeatMillis", Integer.toString(HEARTBEAT_MILLIS));
    var unused =
        client
            .login(name, "", properties)
            .whenComplete(
                (done, failure) ->
                    heard.add(
                        () -> {
                          check(failure == null, "Its login failed: " + failure);
                          state = State.IDLE;
                        }));
  }

  void frame(long nowNanos, boolean mayQueue) {
    for (Runnable next; (next = heard.poll()) != null; ) {
      next.run();
    }
    if (state == State.IDLE && mayQueue) {
      state = State.QUEUED;
      ask(new Messages.Enter(), done -> {});
    }
    room.update();
    if (state == State.SEATED
        && room.roomId() == match
        && room.isLive()
        && room.tick() != lastTick) {
      noteGap(nowNanos);
      lastTick = room.tick();
      lastTickNanos = nowNanos;
    }
  }

  private void noteGap(long nowNanos) {
    if (lastTick != 0) {
      all.sawGap(nowNanos - lastTickNanos);
    }
  }

  private Vault.Input play() {
    if (random.nextDouble() < DROP_CHANCE) {
      ask(new Messages.Drop(), done -> {});
    }
    return new Vault.Input(random.nextDouble() < GRAB_CHANCE);
  }

  private void matched(long id) {
    check(state == State.QUEUED, "It was matched into room %d while %s.".formatted(id, this));
    state = State.SEATED;
    match = id;
    lastTick = 0;
  }

  private void ended(long id) {
    check(state == State.SEATED && id == match, "Room %d ended while %s.".formatted(id, this));
    state = State.IDLE;
    noteGap(System.nanoTime());
    all.leftMatch();
  }

  /** Asks what the store holds of this player. */
  void look() {
    ask(new Messages.Look(), answer -> standing = answer);
  }

  private <R extends @Nullable Object> void ask(Request<R> request, Consumer<R> then) {
    var unused =
        client
            .request(request)
            .whenComplete(
                (answer, failure) ->
                    heard.add(
                        failure == null
                            ? () -> then.accept(answer)
                            : () -> check(false, request + " failed: " + failure)));
  }

  private void check(boolean holds, String breach) {
    if (!holds) {
      all.fault(name + ": " + breach);
    }
  }

  State state() {
    return state;
  }

  boolean hasSeenTickSince(long nanos) {
    return lastTickNanos - nanos > 0;
  }

  /** Returns null until {@link #look} has been answered. */
  Messages.@Nullable Standing standing() {
    return standing;
  }

  void close() {
    if (client.isConnected()) {
      client.logout(true);
    }
  }

  @Override
  public String toString() {
    return name + (state == State.SEATED ? " has a seat in room " + match : " is " + state);
  }

  private final class Connection implements SimpleRecordClient.Listener {
    @Override
    public void disconnected(boolean graceful, @Nullable String reason) {
      heard.add(() -> check(false, "It lost its session: " + reason));
    }
  }

  private final class Visits implements RoomClient.Listener {
    @Override
    public void rewound() {
      all.sawRewind();
    }

    @Override
    public void unreachable(String reason) {
      check(false, reason);
    }
  }
}
