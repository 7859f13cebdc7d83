package io.sgs.perf.trial;

import io.sgs.perf.drone.DroneAddress;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.WebTransport;
import io.sgs.perf.process.TempFolder;
import io.sgs.perf.server.ClusterSpec;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.Nodes;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.server.ServerSpec;
import io.sgs.perf.server.Servers;
import io.sgs.perf.server.SingleServer;
import io.sgs.perf.server.ThrowawayCertificate;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a trial loads: a server or nodes that it starts, or a server of the user's. */
public final class Rig {
  private static final int MAX_COMPLAINTS = 5;

  private final Setup setup;
  private Endpoint endpoint;
  private @Nullable TempFolder folder;
  private @Nullable Servers servers;
  private @Nullable DroneAddress inProcessDrone;

  Rig(Setup setup) {
    this.setup = setup;
    this.endpoint = setup.endpoint();
  }

  /** Returns false if there is nothing to start. {@code fill} waits for a world to be filled. */
  boolean start(Consumer<String> log, Consumer<SingleServer> fill) {
    ServerSpec spec = setup.server();
    if (spec == null) {
      return false;
    }
    folder = new TempFolder(setup.storeParent());
    if (endpoint.transport().equals(Endpoint.TLS) || endpoint.transport().equals(Endpoint.QUIC)) {
      var certificate = ThrowawayCertificate.writeIn(folder.path(), endpoint.host());
      spec = spec.with(certificate);
      endpoint = endpoint.trusting(certificate.pem());
    }
    ClusterSpec cluster = setup.cluster();
    if (cluster != null) {
      servers = new Nodes(spec, cluster, folder.path(), log);
      return true;
    }
    var single = new SingleServer(spec, folder.path(), log);
    servers = single;
    if (setup.filling() > 0) {
      fill.accept(single);
    }
    if (isInProcess()) {
      inProcessDrone = single.all().get(0).openInProcessDrone();
    }
    return true;
  }

  /** The server, or the oldest node. Null if the harness did not start it. */
  public @Nullable ServerProcess server() {
    return servers == null ? null : servers.all().get(0);
  }

  /** The server or the nodes, if the harness started them. */
  public List<ServerProcess> servers() {
    return servers == null ? List.of() : servers.all();
  }

  public boolean isOnNodes() {
    return servers instanceof Nodes;
  }

  public Nodes nodes() {
    return (Nodes) Objects.requireNonNull(servers);
  }

  public boolean isInProcess() {
    return setup.endpoint().transport().equals(Endpoint.IN_PROCESS);
  }

  /** How many connections a crowd may hold besides one for each client. */
  public int sharedConnections() {
    return Endpoint.usesPosts(endpoint.transport()) ? WebTransport.SHARED_CONNECTIONS : 0;
  }

  /** Null if the harness did not start the server. */
  @Nullable Gauges read(Function<ServerProcess, Gauges> reading) {
    return servers == null ? null : servers.read(reading);
  }

  /** Gives {@code crowd} its generators, which are the server's own if it is in-process. */
  void aim(Fleet fleet, Crowd crowd, Class<? extends Client> script, Shape shape) {
    (inProcessDrone == null ? fleet : fleet.on(List.of(inProcessDrone)))
        .fill(crowd, script, shape, servers == null ? endpoint : endpoint.onPorts(servers.ports()));
  }

  void killAndRestart() {
    ((SingleServer) Objects.requireNonNull(servers)).killAndRestart();
  }

  List<String> complaints() {
    return servers == null
        ? List.of()
        : servers.complaints().stream().limit(MAX_COMPLAINTS).toList();
  }

  /** Stops the servers in good order, if the setup asks for that. */
  void finish() {
    for (ServerProcess server : servers()) {
      if (setup.stopsCleanly() && server.process().handle().isAlive()) {
        server.stop();
      }
    }
  }

  void close(Runnable closeClients) {
    try {
      // In-process clients end with the server, far sooner than one by one. Nodes would spend
      // long on the departures.
      if (servers != null && (isInProcess() || isOnNodes())) {
        servers.close();
      }
      closeClients.run();
    } finally {
      if (servers != null) {
        servers.close();
      }
      if (folder != null) {
        folder.close();
      }
    }
  }
}
