package io.sgs.engine.cluster;

import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.session.Gateway;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.protocol.SessionGateway;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This node's part in leading clients from one node to another. Thread-safe. */
final class Routing {
  private final Gateway gateway;
  private final Sessions sessions;
  private final Platform platform;
  private final NodeDirectory directory;
  private final NodeOrigins origins;
  private final Redirector redirector;
  private final Signal signal;
  private final Map<String, RedirectingGateway> gateways = new ConcurrentHashMap<>();

  /** Call this before the engine boots, so that the node never serves without an address. */
  Routing(
      SharedStore store,
      NodeAddress address,
      Gateway gateway,
      Sessions sessions,
      ClusterPeers peers,
      Platform platform) {
    this.sessions = sessions;
    this.gateway = gateway;
    this.platform = platform;
    Cluster cluster = store.cluster();
    directory = new NodeDirectory(cluster, store.node(), address);
    origins = new NodeOrigins(address.plain().host());
    redirector = new Redirector(directory, this::links, peers::shed, platform);
    signal = platform.startStage("routing", redirector);
    cluster.publish(address::attributes);
    cluster.describe(address.plain(), sessions::count);
    origins.note(cluster.members());
    cluster.listen(new Renewals());
  }

  private Iterator<RedirectedLink> links() {
    return sessions.resumable().all().stream()
        .map(resumption -> resumption.session().connection())
        .filter(ResumableConnection.class::isInstance)
        .<RedirectedLink>map(link -> new RedirectingGateway.Client((ResumableConnection) link))
        .iterator();
  }

  SessionGateway gatewayOf(String acceptor) {
    return gateways.computeIfAbsent(
        acceptor,
        name -> new RedirectingGateway(name, gateway, sessions, directory, redirector::isDraining));
  }

  /** Whether a page of this origin, in lower case, came from one of the nodes. */
  boolean isNodeOrigin(String origin) {
    return origins.contains(origin);
  }

  /** Turns logins away, and moves the resumable sessions within half of {@code time}. */
  void drain(Duration time) {
    boolean balanced = gateways.keySet().stream().anyMatch(port -> !directory.isDirect(port, true));
    redirector.setDrain(
        Redirector.Pace.of(platform.nanoTime(), time, sessions.resumable().count(), balanced));
    signal.wake();
  }

  void reopen() {
    redirector.setDrain(null);
    signal.wake();
  }

  private final class Renewals implements Cluster.Listener {
    @Override
    public void renewed() {
      origins.note(directory.cluster().members());
      signal.wake();
    }

    /** The server stops, and its clients go to the nodes that they were told of. */
    @Override
    public void leaseLost(StoreFailedException cause) {}
  }
}
