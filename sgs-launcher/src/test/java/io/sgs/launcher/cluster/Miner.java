package io.sgs.launcher.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.TappedTransport;
import io.sgs.records.Request;
import io.sgs.records.SimpleRecordClient;
import io.sgs.rooms.client.RoomClient;
import io.sgs.server.SgsServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A player of {@link Mines} on a real socket. The test's thread is its frame loop. */
final class Miner implements AutoCloseable, SimpleRecordClient.Listener, RoomClient.Listener {
  /** A permit is added each time that the session has moved to a new link. */
  final Semaphore resumes = new Semaphore(0);

  final SimpleRecordClient client = new SimpleRecordClient(this);
  private final Semaphore arrivals = new Semaphore(0);
  final RoomClient room =
      new RoomClient(new TappedTransport(client.roomTransport(), packet -> arrivals.release()));
  final List<Long> ticks = new ArrayList<>();
  int rewinds;
  String whyUnreachable;

  Miner(String name, SgsServer node, boolean resumable) throws Exception {
    room.setListener(this);
    room.on(Mines.Ticked.class, ticked -> ticks.add(ticked.number()));
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + node.port(), "resume", "" + resumable));
    client.login(name, "", address).get(30, SECONDS);
  }

  <T> T ask(Request<T> request) throws Exception {
    return client.request(request).get(30, SECONDS);
  }

  void await(BooleanSupplier condition) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + SECONDS.toNanos(30);
    for (room.update(); !condition.getAsBoolean(); room.update()) {
      assertThat(arrivals.tryAcquire(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS))
          .isTrue();
      assertThat(deadlineNanos - System.nanoTime()).isPositive();
    }
  }

  void enter(long id) throws Exception {
    ask(new Mines.Enter(id));
    await(() -> room.roomId() == id && room.isLive() && !ticks.isEmpty());
  }

  void awaitDug(int gems) throws InterruptedException {
    await(
        () ->
            gems
                == Optional.ofNullable(room.state(Mines.Progress.class))
                    .map(Mines.Progress::dug)
                    .orElse(-1));
  }

  /** Waits until the vault has the last of so many gems, and returns all that it has. */
  List<Integer> vaultWith(int gems) throws Exception {
    List<Integer> stored = ask(new Mines.Gems());
    while (!stored.contains(gems)) {
      int seen = ticks.size();
      await(() -> ticks.size() > seen);
      stored = ask(new Mines.Gems());
    }
    return stored;
  }

  @Override
  public void reconnected() {
    resumes.release();
  }

  @Override
  public void rewound() {
    rewinds++;
  }

  @Override
  public void unreachable(String reason) {
    whyUnreachable = reason;
  }

  @Override
  public void close() {
    if (client.isConnected()) {
      client.logout(true);
    }
  }
}
