package io.sgs.engine.session;

import java.nio.ByteBuffer;

/**
 * Where a session lives: the one node that runs its events and delivers to it.
 *
 * @param stay how often it has moved, which tells its present self from one that a node remembers
 */
public record Home(int node, int stay) {
  static final int BYTES = 2 * Integer.BYTES;

  static Home read(ByteBuffer in) {
    return new Home(in.getInt(), in.getInt());
  }

  void writeTo(ByteBuffer out) {
    out.putInt(node).putInt(stay);
  }

  Home next(int nextNode) {
    return new Home(nextNode, stay + 1);
  }
}
