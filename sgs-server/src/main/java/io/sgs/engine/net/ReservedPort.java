package io.sgs.engine.net;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/**
 * A port that is bound but not listened on, so that the kernel refuses its connections. Java's
 * server sockets listen as soon as they bind, so a client socket holds the port.
 */
public final class ReservedPort implements Closeable {
  private final SocketChannel holder;
  private final InetSocketAddress address;

  private ReservedPort(SocketChannel holder, InetSocketAddress address) {
    this.holder = holder;
    this.address = address;
  }

  /**
   * Takes the port until {@link #close}.
   *
   * @throws java.net.BindException if the port is in use or forbidden, or the address not ours
   */
  public static ReservedPort take(InetSocketAddress wanted) throws IOException {
    if (wanted.isUnresolved()) {
      throw new UnknownHostException(wanted.getHostString());
    }
    InetSocketAddress address;
    // Linux may let two sockets bind one port, and finds the conflict only when one listens.
    try (var trial = ServerSocketChannel.open().bind(wanted, 1)) {
      address = new InetSocketAddress(wanted.getAddress(), trial.socket().getLocalPort());
    }
    SocketChannel holder = SocketChannel.open();
    try {
      // SO_REUSEADDR lets the bind succeed despite the last boot's closed connections. If it stayed
      // on, other programs could bind the port too.
      holder.setOption(StandardSocketOptions.SO_REUSEADDR, true);
      holder.bind(address);
      holder.setOption(StandardSocketOptions.SO_REUSEADDR, false);
      return new ReservedPort(holder, address);
    } catch (IOException failure) {
      holder.close();
      throw failure;
    }
  }

  /** Returns the address, with the real port in place of 0. */
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public void close() {
    try {
      holder.close();
    } catch (IOException alreadyGone) {
      // If the port is still taken, whoever binds it next says so.
    }
  }
}
