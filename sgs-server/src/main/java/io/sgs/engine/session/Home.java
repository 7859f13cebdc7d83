package io.sgs.engine.session;

import java.nio.ByteBuffer;

/**
 * The server that runs a session's events and delivers to it, as the session's records store it.
 *
 * @param moves how often the session has changed servers, which a lone server's never do
 */
public record Home(int node, int moves) {
  /** The number of a server that is in no cluster. */
  public static final int LONE_NODE = 0;

  static final int BYTES = 2 * Integer.BYTES;

  static Home read(ByteBuffer in) {
    return new Home(in.getInt(), in.getInt());
  }

  void writeTo(ByteBuffer out) {
    out.putInt(node).putInt(moves);
  }
}
