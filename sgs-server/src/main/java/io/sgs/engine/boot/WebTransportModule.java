package io.sgs.engine.boot;

import io.sgs.engine.config.NodeUrl;
import io.sgs.engine.net.Certificates;
import io.sgs.engine.net.NetServer;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sgs-webtransport} adds to a server. That module is optional, and the server looks for
 * it through {@link ServiceLoader} only if its port is set.
 */
public interface WebTransportModule {
  /**
   * What the port is made from.
   *
   * @param web the web port's address, as it was bound
   * @param advertised the URL that a proxy maps to the web port of this node, if there is one
   * @param identity null in development, if the module is to make its own certificate
   * @param origins says whether the web port lets in a page from an origin, asked under a host
   * @param guard puts the web port's gateway and limits in front of a protocol
   */
  record Parts(
      NetServer net,
      InetSocketAddress web,
      int port,
      @Nullable NodeUrl advertised,
      Duration deadPeerTimeout,
      @Nullable Supplier<Certificates.Identity> identity,
      BiPredicate<String, String> origins,
      UnaryOperator<SessionProtocol> guard) {}

  /** An open port. It closes with the server's event loops. */
  interface Port {
    int number();

    /** Returns the JSON that tells a browser how to connect. Any thread may call this. */
    String offer();
  }

  /**
   * Takes the port.
   *
   * @throws BootException if QUIC cannot run here
   */
  Port open(Parts parts) throws IOException;

  static WebTransportModule find() {
    return ServiceLoader.load(WebTransportModule.class, WebTransportModule.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BootException(
                    "sgs.webtransport.port is set, and io.sgs:sgs-webtransport is not on the class path. Add it."));
  }
}
