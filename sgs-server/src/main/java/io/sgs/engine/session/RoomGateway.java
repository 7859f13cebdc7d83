package io.sgs.engine.session;

/** The way from a connection to its player's room, which passes no inbox and no transaction. */
public interface RoomGateway {
  /** Takes one connection's packets, on its link's executor. */
  interface Input {
    void receive(byte[] packet);

    default void closed() {}
  }

  /** A connection has sent its first packet for a room. */
  Input connect(Connection connection, String player);
}
