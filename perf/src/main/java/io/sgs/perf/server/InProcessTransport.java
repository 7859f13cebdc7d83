package io.sgs.perf.server;

import io.netty.channel.EventLoop;
import io.sgs.engine.net.NetServer;
import io.sgs.perf.drone.Drone;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Link;
import io.sgs.perf.generator.LocalGenerator;
import io.sgs.perf.generator.Transport;
import io.sgs.perf.script.Scripts;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Carries clients to the real protocol and engine in the same JVM, on the server's own loops. */
final class InProcessTransport implements Transport {
  private final NetServer server;
  private final DarkstarProtocol protocol = new DarkstarProtocol();

  private InProcessTransport(NetServer server) {
    this.server = server;
  }

  /** Opens a drone whose clients use this transport, and returns its port. */
  static int openDrone(NetServer server, String token) throws IOException {
    var transport = new InProcessTransport(server);
    ClassLoader bots = Thread.currentThread().getContextClassLoader();
    return new Drone(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            token,
            plan ->
                LocalGenerator.onLoops(
                    plan, Scripts.of(plan, bots), transport, server.eventLoops()))
        .port();
  }

  @Override
  public Link connect(Client client, EventLoop loop) {
    var channel = new InProcessChannel(client, loop);
    server.adopt(channel, protocol);
    return channel.clientEnd();
  }
}
