package io.sgs.engine.config;

import java.net.InetSocketAddress;

/** One listening port, and the name of the session protocol class that serves it. */
public record AcceptorConfig(
    String name, InetSocketAddress address, String protocolClass, boolean tls, boolean proxied) {
  /** The name of the acceptor that the {@code sgs.net} settings describe. */
  public static final String MAIN = "main";

  /**
   * The name of the web port, whose protocol is built in. No other acceptor can have a dot in its
   * name.
   */
  public static final String WEB = "sgs.web";

  public boolean isWeb() {
    return name.equals(WEB);
  }

  /** Returns the key to change when this acceptor's "address", "port" or the like is at fault. */
  public String key(String part) {
    if (isWeb()) {
      return WEB + "." + part;
    }
    return name.equals(MAIN) ? "sgs.net." + part : "sgs.acceptor." + name + "." + part;
  }
}
