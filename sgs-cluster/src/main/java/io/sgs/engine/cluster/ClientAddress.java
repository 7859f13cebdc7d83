package io.sgs.engine.cluster;

import com.google.common.net.InetAddresses;
import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.config.ClientHost;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.NodeUrl;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;

/** Works out where clients can reach this node of a cluster. */
final class ClientAddress {
  private static final Logger log = QueuedLogger.of(ClientAddress.class);

  private ClientAddress() {}

  static NodeAddress of(Config config, List<Port> ports) {
    Map<String, NodeUrl> advertised = config.advertised();
    List<Port> others =
        ports.stream().filter(port -> !advertised.containsKey(port.acceptor().name())).toList();
    return new NodeAddress(withUrls(bound(config, others), advertised), advertised);
  }

  /**
   * Adds the URLs that a node of release 0.1.0 can hand out. It knows one host for each node, and
   * no path.
   */
  static Cluster.Address withUrls(Cluster.Address bound, Map<String, NodeUrl> advertised) {
    String host = bound.host();
    var ports = new TreeMap<>(bound.ports());
    for (Map.Entry<String, NodeUrl> entry : new TreeMap<>(advertised).entrySet()) {
      NodeUrl url = entry.getValue();
      if (!url.needsPath() && (ports.isEmpty() || url.host().equals(host))) {
        host = url.host();
        ports.put(entry.getKey(), url.port());
      }
    }
    return new Cluster.Address(host, ports);
  }

  private static Cluster.Address bound(Config config, List<Port> ports) {
    String host = config.get(Settings.CLUSTER_HOST).orElseGet(() -> guessHost(config));
    if (host.equals(ClientHost.NONE)) {
      return new Cluster.Address(null, Map.of());
    }
    var direct = new TreeMap<String, Integer>();
    for (Port port : ports) {
      boolean hidden = port.address().getAddress().isLoopbackAddress() && !isLoopback(host);
      if (!port.acceptor().proxied() && !hidden) {
        direct.put(port.acceptor().name(), port.address().getPort());
      }
    }
    if (config.get(Settings.CLUSTER_HOST).isEmpty() && !direct.isEmpty() && !isLoopback(host)) {
      log.warn(
          "Other nodes will send clients to this one at {}. Set sgs.cluster.host to a name that clients can reach{}, or to none behind a balancer.",
          host,
          ports.stream().anyMatch(port -> port.acceptor().tls())
              ? " and the certificate covers"
              : "");
    }
    return new Cluster.Address(host, direct);
  }

  private static boolean isLoopback(String host) {
    return InetAddresses.isInetAddress(host)
        ? InetAddresses.forString(host).isLoopbackAddress()
        : host.equals("localhost");
  }

  private static String guessHost(Config config) {
    InetAddress listening = config.get(Settings.NET_ADDRESS);
    InetAddress chosen = listening.isAnyLocalAddress() ? addressOfThisMachine() : listening;
    // An IPv6 scope means nothing on another machine.
    return InetAddresses.toAddrString(chosen).replaceFirst("%.*", "");
  }

  /** Prefers IPv4, then a public address, then the earliest interface: bridges come later. */
  private static InetAddress addressOfThisMachine() {
    try {
      var found = new ArrayList<InetAddress>();
      List<NetworkInterface> cards = Collections.list(NetworkInterface.getNetworkInterfaces());
      cards.sort(Comparator.comparingInt(NetworkInterface::getIndex));
      for (NetworkInterface card : cards) {
        if (card.isUp()) {
          card.inetAddresses().forEach(found::add);
        }
      }
      return found.stream()
          .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
          .min(
              Comparator.comparing((InetAddress address) -> !(address instanceof Inet4Address))
                  .thenComparing(InetAddress::isSiteLocalAddress))
          .orElseGet(InetAddress::getLoopbackAddress);
    } catch (SocketException unknown) {
      return InetAddress.getLoopbackAddress();
    }
  }
}
