package io.sgs.perf;

import io.sgs.perf.generator.Dialer;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.WebTransport;
import io.sgs.perf.machine.Kernel;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.machine.Preflight;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.server.ClusterSpec;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Works out what a contender asks of this machine, and has its limits checked. */
final class Needs {
  private Needs() {}

  static List<Preflight.Finding> check(Contender contender) {
    LoadOptions options = contender.options();
    if (options.server.isInProcess()) {
      return List.of();
    }
    Scenario scenario = contender.scenario();
    long clients =
        contender.load().shape().clients() + (long) scenario.extraClients(contender.load());
    if (Endpoint.usesPosts(contender.transport())) {
      clients += Math.min(clients, WebTransport.SHARED_CONNECTIONS);
    }
    if (scenario.isSearch()) {
      // A search stops short of the file limit by itself.
      clients = Math.max(0, Math.min(clients, Machine.openFileLimit() - Preflight.SPARE_FILES));
    }
    int drones = options.localDrones + options.drones.size();
    long perGenerator = options.localDrones == 0 && drones > 0 ? 0 : clients / Math.max(1, drones);
    long fromHere = perGenerator * Math.max(1, options.localDrones);
    boolean serverHere = options.server.target == null;
    ClusterSpec cluster = contender.cluster();
    long perServer = cluster == null ? clients : Math.max(perGenerator, clients / cluster.nodes());
    var needs =
        new Preflight.Needs(
            serverHere ? clients : fromHere,
            serverHere ? perServer : perGenerator,
            perSourceAddress(options, fromHere),
            serverHere,
            scenario.traits().logsInAtOnce() ? clients : Math.min(clients, 512));
    return Preflight.check(Kernel.ofThisMachine(), Machine.openFileLimit(), needs).stream()
        .map(
            finding ->
                scenario.isSearch()
                    ? new Preflight.Finding(false, finding.problem(), finding.fix())
                    : finding)
        .toList();
  }

  private static long perSourceAddress(LoadOptions options, long clients) {
    if (!options.generator.sources.isEmpty()) {
      return clients / options.generator.sources.size();
    }
    String host =
        options.server.target == null ? options.server.listen : options.server.target.getHost();
    try {
      return Dialer.spreadsByItself(InetAddress.getByName(host))
          ? Math.min(clients, Dialer.CLIENTS_PER_LOOPBACK_ADDRESS)
          : clients;
    } catch (UnknownHostException e) {
      throw new UsageException("The host " + host + " is unknown.");
    }
  }
}
