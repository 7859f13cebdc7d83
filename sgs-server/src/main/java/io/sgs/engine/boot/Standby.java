package io.sgs.engine.boot;

import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.engine.web.DevRoutes;
import io.sgs.protocol.SessionProtocol;

/** A web port with no game behind it, on which {@code sgs dev} says why the game cannot start. */
public final class Standby implements AutoCloseable {
  private final ProtocolStacks protocols;
  private final NetServer net;
  private final Port port;

  /**
   * The configuration must have a web port.
   *
   * @throws BootException if that cannot be opened
   */
  public Standby(Config config, DevRoutes routes) {
    AcceptorConfig web =
        config.acceptors().stream().filter(AcceptorConfig::isWeb).findFirst().orElseThrow();
    protocols = new ProtocolStacks(config, routes);
    net = Ports.newServer(config, new RefusingGateway("The game is not running."));
    try {
      SessionProtocol protocol = protocols.build(config, web, Standby::noEngine);
      port = Ports.bind(net, new Port(web, web.address()), protocol);
      net.startAccepting();
    } catch (RuntimeException failure) {
      protocols.close();
      net.close();
      throw failure;
    }
  }

  private static Engine noEngine() {
    throw new IllegalStateException("The web port refuses all that needs a game.");
  }

  public Port port() {
    return port;
  }

  @Override
  public void close() {
    protocols.close();
    net.close();
  }
}
