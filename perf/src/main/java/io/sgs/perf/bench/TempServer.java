package io.sgs.perf.bench;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.process.TempFolder;
import java.util.Map;
import java.util.Properties;

/** A server in this JVM, on a free port of loopback and with a temporary data folder. */
final class TempServer implements AutoCloseable {
  private final TempFolder folder = new TempFolder(Machine.defaultStoreParent());
  final Node node;

  /** With {@code durable}, the store is RocksDB and syncs; without, it is in memory. */
  TempServer(Class<?> game, boolean durable, Map<String, String> more) {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "Bench");
    settings.setProperty("sgs.app.listener", game.getName());
    settings.setProperty("sgs.app.root", folder.path().toString());
    settings.setProperty("sgs.net.address", "127.0.0.1");
    settings.setProperty("sgs.net.port", "0");
    settings.putAll(more);
    Config config = Config.of(settings);
    node = durable ? Node.start(config) : Node.start(config, InMemoryStore::new);
  }

  @Override
  public void close() {
    node.close();
    folder.close();
  }
}
