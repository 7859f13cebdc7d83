package io.sgs.protocol.darkstar;

import io.sgs.wire.DatagramPath;
import io.netty.channel.Channel;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;

/** Serves Darkstar's own clients and {@code SimpleClient}. */
public final class DarkstarProtocol implements SessionProtocol {
  @Override
  public void accept(Channel channel, ProtocolContext context) {
    channel
        .pipeline()
        .addLast(
            channel instanceof DatagramPath path
                ? DatagramLink.over(channel, path, context)
                : new DarkstarLink(channel, context));
  }
}
