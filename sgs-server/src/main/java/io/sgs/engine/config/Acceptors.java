package io.sgs.engine.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the main acceptor, those that {@code sgs.acceptor.NAME} keys add, and the web port. */
final class Acceptors {
  private Acceptors() {}

  static List<AcceptorConfig> read(MergedSources layers, Path base) {
    for (Setting<?> setting : Settings.ACCEPTORS.allOf(AcceptorConfig.MAIN)) {
      Assignment given = layers.get(setting.key());
      if (given != null) {
        String usual = setting.key().replace("acceptor." + AcceptorConfig.MAIN, "net");
        throw given.error("names the main acceptor. Use " + usual + ", or another name.");
      }
    }
    var names = new ArrayList<>(List.of(AcceptorConfig.MAIN));
    names.addAll(Settings.ACCEPTORS.names(layers.keys()));
    var acceptors = new ArrayList<AcceptorConfig>();
    for (String name : names) {
      AcceptorConfig acceptor = read(name, layers, base);
      acceptors.forEach(other -> checkApart(other, acceptor));
      acceptors.add(acceptor);
    }
    AcceptorConfig web = readWeb(layers, base);
    if (web != null) {
      acceptors.forEach(other -> checkApart(other, web));
      acceptors.add(web);
    }
    return List.copyOf(acceptors);
  }

  private static @Nullable AcceptorConfig readWeb(MergedSources layers, Path base) {
    Optional<Integer> port = read(Settings.WEB_PORT, layers, base);
    if (port.isEmpty()) {
      return null;
    }
    InetAddress address =
        read(Settings.WEB_ADDRESS, layers, base)
            .orElseGet(() -> read(Settings.NET_ADDRESS, layers, base));
    return new AcceptorConfig(
        AcceptorConfig.WEB,
        new InetSocketAddress(address, port.get()),
        "",
        read(Settings.WEB_TLS, layers, base),
        read(Settings.WEB_PROXY, layers, base));
  }

  private static <T> T read(Setting<T> setting, MergedSources layers, Path base) {
    return setting.read(layers.get(setting.key()), base);
  }

  private static AcceptorConfig read(String name, MergedSources layers, Path base) {
    boolean main = name.equals(AcceptorConfig.MAIN);
    String prefix = main ? "sgs.net." : "sgs.acceptor." + name + ".";
    Assignment port = layers.get(prefix + "port");
    if (port == null && !main) {
      throw new ConfigException(prefix + "port is not set. Give every acceptor a port of its own.");
    }
    Assignment address = layers.get(prefix + "address");
    if (address == null) {
      address = layers.get(Settings.NET_ADDRESS.key());
    }
    return new AcceptorConfig(
        name,
        new InetSocketAddress(
            Settings.NET_ADDRESS.read(address, base), Settings.NET_PORT.read(port, base)),
        Settings.NET_PROTOCOL.read(layers.get(prefix + "protocol"), base),
        Settings.NET_TLS.read(layers.get(prefix + "tls"), base),
        Settings.NET_PROXY.read(layers.get(prefix + "proxy"), base));
  }

  private static void checkApart(AcceptorConfig first, AcceptorConfig second) {
    InetSocketAddress a = first.address();
    InetSocketAddress b = second.address();
    boolean overlap =
        a.equals(b) || a.getAddress().isAnyLocalAddress() || b.getAddress().isAnyLocalAddress();
    if (overlap && a.getPort() == b.getPort() && a.getPort() != 0) {
      throw new ConfigException(
          "%s and %s are both %d. Give every acceptor a port of its own."
              .formatted(first.key("port"), second.key("port"), a.getPort()));
    }
  }
}
