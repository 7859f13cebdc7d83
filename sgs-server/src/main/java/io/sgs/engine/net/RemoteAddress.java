package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.util.AttributeKey;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The address of a connection's client: the one that a proxy gave, or else the socket's peer. */
public final class RemoteAddress {
  private static final AttributeKey<InetSocketAddress> GIVEN =
      AttributeKey.valueOf(RemoteAddress.class, "given");

  private RemoteAddress() {}

  public static void set(Channel channel, InetSocketAddress client) {
    channel.attr(GIVEN).set(client);
  }

  static @Nullable InetSocketAddress of(Channel channel) {
    if (channel.hasAttr(GIVEN)) {
      return channel.attr(GIVEN).get();
    }
    return channel.remoteAddress() instanceof InetSocketAddress address ? address : null;
  }
}
