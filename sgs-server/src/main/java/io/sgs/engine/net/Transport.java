package io.sgs.engine.net;

/** How sockets are polled. */
public enum Transport {
  /** Epoll where it loads, NIO everywhere else. */
  AUTO,
  EPOLL,
  NIO
}
