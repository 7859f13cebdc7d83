package io.sgs.records;

import io.sgs.server.SgsServer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** Starts a real server whose two workers can be held in a test's handlers. */
final class LoopbackServer {
  private LoopbackServer() {}

  static SgsServer start(String name, Class<?> game, Path root, Map<String, String> more) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", name,
            "sgs.app.listener", game.getName(),
            "sgs.app.root", root.toString(),
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.task.threads", "2",
            "sgs.task.timeout", "60 s"));
    settings.putAll(more);
    return SgsServer.start(settings);
  }
}
