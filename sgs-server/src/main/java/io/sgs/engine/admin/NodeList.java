package io.sgs.engine.admin;

import io.sgs.engine.store.Cluster;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The nodes of the cluster, as of this one's last renewal. It needs no database. */
record NodeList(Store store) {
  record Port(String acceptor, int port) {}

  /**
   * One node.
   *
   * @param own whether it is the one that answers
   * @param host null if clients reach it only through a balancer
   */
  record Row(
      int id,
      boolean own,
      String state,
      @Nullable String host,
      List<Port> ports,
      int sessions,
      long ageSeconds) {}

  /** Null outside a cluster. */
  @Nullable Integer ownId() {
    return store instanceof SharedStore shared ? shared.node() : null;
  }

  List<Row> rows() {
    return store instanceof SharedStore shared
        ? shared.cluster().members().stream().map(node -> row(node, shared.node())).toList()
        : List.of();
  }

  private static Row row(Cluster.Member node, int ownId) {
    return new Row(
        node.id(),
        node.id() == ownId,
        node.state().name().toLowerCase(Locale.ROOT),
        node.address().host(),
        new TreeMap<>(node.address().ports())
            .entrySet().stream().map(port -> new Port(port.getKey(), port.getValue())).toList(),
        node.sessions(),
        Math.max(0, System.currentTimeMillis() - node.startedMillis()) / 1000);
  }
}
