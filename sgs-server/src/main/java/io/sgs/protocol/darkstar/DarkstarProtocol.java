package io.sgs.protocol.darkstar;

import io.netty.channel.Channel;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import io.sgs.wire.DatagramPath;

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
