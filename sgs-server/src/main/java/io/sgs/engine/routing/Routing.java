package io.sgs.engine.routing;

import io.sgs.engine.resume.ResumingGateway;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Cluster;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.protocol.SessionGateway;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This node's part in leading clients from one node to another. Thread-safe. */
public final class Routing {
  private final ResumingGateway gateway;
  private final Platform platform;
  private final Directory directory;
  private final NodeOrigins origins;
  private final Rounds rounds;
  private final Signal signal;
  private final Map<String, Entrance> entrances = new ConcurrentHashMap<>();

  /** Call this before the engine boots, so that the node never serves without an address. */
  public Routing(
      SharedStore store, Cluster.Address address, ResumingGateway gateway, Platform platform) {
    this.gateway = gateway;
    this.platform = platform;
    Cluster cluster = store.cluster();
    directory = new Directory(cluster, store.node(), address);
    origins = new NodeOrigins(address.host());
    rounds = new Rounds(directory, gateway.resumption()::links, platform);
    signal = platform.startStage("routing", rounds);
    cluster.describe(address, gateway.sessions().live()::count);
    origins.note(cluster.members());
    cluster.listen(new Renewals());
  }

  public SessionGateway gatewayOf(String acceptor) {
    return entrances.computeIfAbsent(
        acceptor, name -> new Entrance(name, gateway, directory, rounds::isDraining));
  }

  /** Whether a page of this origin, in lower case, came from one of the nodes. */
  public boolean isNodeOrigin(String origin) {
    return origins.contains(origin);
  }

  /** Turns logins away, and moves the resumable sessions within half of {@code time}. */
  public void drain(Duration time) {
    boolean balanced = entrances.keySet().stream().anyMatch(port -> !directory.isDirect(port));
    rounds.setDrain(
        Rounds.Pace.of(platform.nanoTime(), time, gateway.resumption().count(), balanced));
    signal.wake();
  }

  public void reopen() {
    rounds.setDrain(null);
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
