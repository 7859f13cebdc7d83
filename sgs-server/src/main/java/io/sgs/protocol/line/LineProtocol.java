package io.sgs.protocol.line;

import io.netty.channel.Channel;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;

/** Serves clients that speak in lines of text, such as {@code nc}. */
public final class LineProtocol implements SessionProtocol {
  @Override
  public void accept(Channel channel, ProtocolContext context) {
    channel.pipeline().addLast(new LineLink(channel, context));
  }
}
