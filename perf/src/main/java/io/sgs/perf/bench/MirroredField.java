package io.sgs.perf.bench;

import io.sgs.perf.game.TypedGame;
import io.sgs.records.Mirror;
import io.sgs.records.SimpleRecordClient;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A server with one large mirrored map, and clients of it on sockets. */
final class MirroredField implements AutoCloseable {
  private static final int FILL_AT_ONCE = 500;
  private static final long PATIENCE_SECONDS = 120;

  final BenchServer server;

  MirroredField(int entries, Map<String, String> settings) throws Exception {
    var all = new HashMap<>(settings);
    all.put("sgs.app.listener", TypedGame.class.getName());
    server = new BenchServer(all);
    for (int first = 0; first < entries; first += FILL_AT_ONCE) {
      int[] units = IntStream.range(first, Math.min(entries, first + FILL_AT_ONCE)).toArray();
      server.run(() -> Arrays.stream(units).forEach(unit -> TypedGame.place(unit, -1)));
    }
  }

  SimpleRecordClient logIn(String name) {
    var address = new Properties();
    address.setProperty("host", "127.0.0.1");
    address.setProperty("port", Integer.toString(server.port()));
    var client = new SimpleRecordClient();
    await(client.login(name, "", address));
    return client;
  }

  /** Logs in a new subscriber, and returns it once its mirror is complete. */
  SimpleRecordClient subscribe(String name, int entries) {
    SimpleRecordClient client = logIn(name);
    Mirror<TypedGame.Unit> mirror = client.mirror("field", TypedGame.Unit.class);
    await(client.request(new TypedGame.Watch(true)));
    while (!mirror.isReady()) {
      // Answered behind the slices that have been asked for. A listener would decode every entry.
      await(client.request(new TypedGame.Echo("")));
    }
    if (mirror.size() != entries) {
      throw new IllegalStateException(
          "The mirror has %d of %d entries.".formatted(mirror.size(), entries));
    }
    return client;
  }

  static void await(CompletableFuture<?> future) {
    future.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  @Override
  public void close() {
    server.close();
  }
}
