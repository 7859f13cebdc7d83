package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;

/** A baseline's version of a scenario's game. Buffers are borrowed. */
public interface Rules {
  default void loggedIn(Peer peer) {}

  void message(Peer peer, ByteBuf in, int at, int length);

  default void channelMessage(Peer peer, ByteBuf in, int at, int length) {}

  default void disconnected(Peer peer) {}

  /** Creates the rules that a class of this name gives. */
  static Rules named(String className) {
    try {
      var constructor = Class.forName(className).asSubclass(Rules.class).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("A baseline cannot play " + className + ".", e);
    }
  }
}
