package io.sgs.launcher.dev;

import io.sgs.engine.boot.Development;
import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Setting;
import io.sgs.engine.config.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The game's settings, with the few that development changes. They are known without the game's
 * classes, which may not compile. Only the loop's thread uses this class.
 */
final class DevSettings {
  /** The sockets' deadlines run on the system's clock, through any breakpoint. */
  private static final List<Setting<?>> SOCKET_DEADLINES =
      List.of(Settings.LOGIN_TIMEOUT, Settings.NET_PARTIAL_TIMEOUT, Settings.NET_DEAD_PEER_TIMEOUT);

  private final Path file;
  private final Map<String, String> given;

  /** The ports that were picked for a 0, by key. Clients look for them again after a restart. */
  private final Map<String, String> pickedPorts = new HashMap<>();

  private FileStamp readAt;
  private Config plain;

  /**
   * @throws ConfigException if the file cannot be used
   */
  DevSettings(Path file, Map<String, String> given) {
    this.file = file;
    this.given = given;
    readAt = FileStamp.of(List.of(file));
    plain = checked(loadWithoutGame(file, given));
  }

  /**
   * Reads the file again if it has changed.
   *
   * @throws ConfigException if it is wrong now, and the earlier settings stay
   */
  void refresh() {
    FileStamp now = FileStamp.of(List.of(file));
    if (!now.equals(readAt)) {
      plain = checked(loadWithoutGame(file, given));
      readAt = now;
    }
  }

  private static Config checked(Config config) {
    if (config.get(Settings.CLUSTER_URL).isPresent()) {
      throw new ConfigException(
          "sgs dev keeps its world in the data folder, and sgs.cluster.url is set. Add -Dsgs.cluster.url=");
    }
    return config;
  }

  private static Config loadWithoutGame(Path file, Map<String, String> overrides) {
    Properties forced = propertiesOf(overrides);
    forced.setProperty(Settings.APP_CLASSPATH.key(), "");
    try {
      return Config.load(file, forced);
    } catch (ConfigException wrong) {
      // These two may be set in the game's own jar.
      forced.setProperty(Settings.APP_NAME.key(), "The game");
      forced.setProperty(Settings.APP_LISTENER.key(), "none");
      return Config.load(file, forced);
    }
  }

  private static Properties propertiesOf(Map<String, String> settings) {
    var properties = new Properties();
    properties.putAll(settings);
    return properties;
  }

  /** A server that was started with other overrides than these has to restart. */
  Map<String, String> overrides(@Nullable String classPath) {
    var all = new HashMap<String, String>();
    String longestPause = Development.LONGEST_PAUSE.toHours() + " h";
    SOCKET_DEADLINES.forEach(setting -> all.put(setting.key(), longestPause));
    all.putAll(given);
    if (plain.get(Settings.WEB_PORT).isEmpty()) {
      all.put(Settings.WEB_PORT.key(), "0");
      all.put(Settings.WEB_ADDRESS.key(), "127.0.0.1");
    }
    for (AcceptorConfig acceptor : plain.acceptors()) {
      if (acceptor.address().getPort() == 0) {
        all.put(acceptor.key("port"), "0");
      }
    }
    if (classPath != null) {
      all.put(Settings.APP_CLASSPATH.key(), classPath);
    }
    return all;
  }

  Config load(Map<String, String> overrides) {
    return Config.load(file, propertiesOf(withPickedPorts(overrides)));
  }

  Config loadWithoutGame() {
    return loadWithoutGame(file, withPickedPorts(overrides(null)));
  }

  private Map<String, String> withPickedPorts(Map<String, String> overrides) {
    var all = new HashMap<>(overrides);
    pickedPorts.forEach((key, port) -> all.replace(key, "0", port));
    return all;
  }

  void bound(Port port) {
    if (port.acceptor().address().getPort() == 0) {
      pickedPorts.put(port.acceptor().key("port"), Integer.toString(port.address().getPort()));
    }
  }

  Path file() {
    return file;
  }

  /** The settings as the file and the command line give them, with no class path. */
  Config plain() {
    return plain;
  }

  /** What {@code sgs.app.classpath} lists now, or nothing while the file cannot be read. */
  List<Path> listedClasses() {
    try {
      return Config.classPathIn(file, propertiesOf(given));
    } catch (ConfigException reportedByRefresh) {
      return List.of();
    }
  }
}
