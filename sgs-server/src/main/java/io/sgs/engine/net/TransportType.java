package io.sgs.engine.net;

/** How sockets are polled. */
public enum TransportType {
  /** Uses epoll where it loads, and NIO everywhere else. */
  AUTO,
  EPOLL,
  NIO
}
