package io.sgs.engine.cluster;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.sgs.engine.config.NodeUrl;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where clients reach each acceptor of one node.
 *
 * @param plain what a node of release 0.1.0 reads too, and so holds nothing that needs a path
 * @param advertised URLs by acceptor, which go before {@code plain}
 */
record NodeAddress(Cluster.Address plain, Map<String, NodeUrl> advertised) {
  private static final String ATTRIBUTE_PREFIX = "advertise.";

  /** Every node's URLs are needed for each client that connects, and they seldom change. */
  private static final LoadingCache<String, Optional<NodeUrl>> PARSED =
      CacheBuilder.newBuilder().maximumSize(1024).build(CacheLoader.from(NodeAddress::parse));

  static NodeAddress of(Cluster.Member node) {
    var urls = new HashMap<String, NodeUrl>();
    node.attributes()
        .forEach(
            (key, text) -> {
              if (key.startsWith(ATTRIBUTE_PREFIX)) {
                String acceptor = key.substring(ATTRIBUTE_PREFIX.length());
                PARSED.getUnchecked(text).ifPresent(url -> urls.put(acceptor, url));
              }
            });
    return new NodeAddress(node.address(), urls);
  }

  /** A later release may advertise a form that this one cannot pass on. */
  private static Optional<NodeUrl> parse(String text) {
    try {
      return Optional.of(NodeUrl.parse(text));
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  /** What {@link #of} reads on the other nodes. */
  Map<String, String> attributes() {
    var attributes = new HashMap<String, String>();
    advertised.forEach((name, url) -> attributes.put(ATTRIBUTE_PREFIX + name, url.toString()));
    return attributes;
  }

  /** True if clients come to this node only through a balancer. */
  boolean isEmpty() {
    return advertised.isEmpty() && (plain.host() == null || plain.ports().isEmpty());
  }

  boolean needsPath(String acceptor) {
    NodeUrl url = advertised.get(acceptor);
    return url != null && url.needsPath();
  }

  /**
   * Returns what to tell a client of this acceptor, in the form of {@link
   * io.sgs.wire.NodeAddresses}, or null if it could not find the node by anything that it reads.
   */
  @Nullable InetSocketAddress forClient(String acceptor, boolean takesPaths) {
    NodeUrl url = advertised.get(acceptor);
    if (url == null) {
      Integer port = plain.ports().get(acceptor);
      return plain.host() == null || port == null
          ? null
          : InetSocketAddress.createUnresolved(plain.host(), port);
    }
    if (takesPaths) {
      // Even the path "/" is told, or a browser would first try the path that it came in by.
      return InetSocketAddress.createUnresolved(url.host() + url.path(), url.port());
    }
    return url.needsPath() ? null : InetSocketAddress.createUnresolved(url.host(), url.port());
  }
}
