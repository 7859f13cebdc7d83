package io.sgs.engine.net;

/** How sockets are polled. */
public enum TransportType {
  /** Epoll where it loads, NIO everywhere else. */
  AUTO,
  EPOLL,
  NIO
}
