package io.sgs.perf.server;

import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Properties;

/**
 * Reads the properties file of a user's game so that it can be loaded beside that game's running
 * server. The two share no port and no folder, and the file's rules for real players, such as TLS
 * or a limit for each address, do not shut the harness's clients out.
 */
final class GameIsolation {
  private GameIsolation() {}

  /**
   * Returns the configuration to serve.
   *
   * @param given the harness's settings and the user's {@code -D}, which win over all else
   * @param folder the run's temporary folder
   */
  static Config load(Path file, Properties given, Path folder) {
    String loopback = InetAddress.getLoopbackAddress().getHostAddress();
    var settings = new Properties();
    // Only the whole configuration tells which ports there are, since a jar may add to the file.
    Config asWritten = Config.load(file, given);
    for (AcceptorConfig acceptor : asWritten.acceptors()) {
      settings.setProperty(acceptor.key("address"), loopback);
      settings.setProperty(acceptor.key("port"), "0");
      settings.setProperty(acceptor.key("tls"), "false");
      settings.setProperty(acceptor.key("proxy"), "false");
    }
    if (asWritten.get(Settings.ADMIN_PORT).isPresent()) {
      settings.setProperty(Settings.ADMIN_ADDRESS.key(), loopback);
      settings.setProperty(Settings.ADMIN_PORT.key(), "0");
    }
    settings.setProperty(Settings.BACKUP_FOLDER.key(), folder.resolve("backups").toString());
    settings.setProperty(Settings.TLS_CERTIFICATE.key(), "");
    settings.setProperty(Settings.TLS_KEY.key(), "");
    settings.setProperty(Settings.WEBTRANSPORT_PORT.key(), "");
    settings.setProperty(Settings.NET_PROTOCOL.key(), "darkstar");
    // Thousands of the harness's clients come from one address.
    settings.setProperty(Settings.NET_CONNECTIONS_PER_ADDRESS.key(), "0");
    settings.putAll(given);
    return Config.load(file, settings);
  }
}
