package io.sgs.engine.session;

/** The way from a connection to its player's room, which passes no inbox and no transaction. */
public interface RoomGateway {
  /** Takes one connection's packets, on its link's executor. */
  interface Input {
    void receive(byte[] packet);

    default void closed() {}

    /** Whether the client is in a room, or on its way to one, and so moves when that room does. */
    default boolean followsRoom() {
      return false;
    }
  }

  /** A connection has sent its first packet for a room. */
  Input connect(Connection connection, String player);
}
