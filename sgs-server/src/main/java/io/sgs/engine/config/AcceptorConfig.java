package io.sgs.engine.config;

import java.net.InetSocketAddress;

/** One listening port, and the name of the session protocol class that serves it. */
public record AcceptorConfig(String name, InetSocketAddress address, String protocolClass) {
  /** The name of the acceptor that the {@code sgs.net} settings describe. */
  public static final String MAIN = "main";

  /** The key to change when this acceptor's "address", "port" or "protocol" is at fault. */
  public String key(String part) {
    return name.equals(MAIN) ? "sgs.net." + part : "sgs.acceptor." + name + "." + part;
  }
}
