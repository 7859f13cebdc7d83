package io.sgs.engine.cluster;

import com.google.common.net.HostAndPort;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.NodeUrl;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The origins of the pages that the cluster's nodes serve. A page outlives the node that it came
 * from, so those of nodes that have gone are kept, up to a limit. Thread-safe.
 */
final class NodeOrigins {
  private static final int MAX_ORIGINS = 4096;

  private final @Nullable String ownHost;

  /** The origin that was seen last comes last. */
  @GuardedBy("this")
  private final Set<String> origins = new LinkedHashSet<>();

  NodeOrigins(@Nullable String ownHost) {
    this.ownHost = ownHost;
  }

  synchronized void note(List<Cluster.Member> nodes) {
    for (Cluster.Member node : nodes) {
      NodeUrl url = NodeAddress.of(node).advertised().get(AcceptorConfig.WEB);
      if (url != null) {
        add(url.host(), url.port());
        continue;
      }
      String host = node.address().host();
      Integer port = node.address().ports().get(AcceptorConfig.WEB);
      if (host == null || port == null) {
        continue;
      }
      add(host, port);
      if (host.equals(ownHost)) {
        // Someone who tries several nodes on one machine opens the page by these names.
        add("localhost", port);
        add("127.0.0.1", port);
      }
    }
  }

  @GuardedBy("this")
  private void add(String host, int port) {
    String authority = HostAndPort.fromParts(host, port).toString().toLowerCase(Locale.ROOT);
    String bare = authority.substring(0, authority.lastIndexOf(':'));
    add("http://" + (port == 80 ? bare : authority));
    add("https://" + (port == 443 ? bare : authority));
  }

  @GuardedBy("this")
  private void add(String origin) {
    origins.remove(origin);
    origins.add(origin);
    if (origins.size() > MAX_ORIGINS) {
      origins.remove(origins.iterator().next());
    }
  }

  synchronized boolean contains(String origin) {
    return origins.contains(origin);
  }
}
