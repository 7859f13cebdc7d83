package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;

/** A baseline's version of a game in {@code io.sgs.perf.game}. Buffers are borrowed. */
interface Rules {
  default void loggedIn(Peer peer) {}

  void message(Peer peer, ByteBuf in, int at, int length);

  default void channelMessage(Peer peer, ByteBuf in, int at, int length) {}

  default void disconnected(Peer peer) {}
}
