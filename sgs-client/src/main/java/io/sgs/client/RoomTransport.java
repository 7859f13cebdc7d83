package io.sgs.client;

/**
 * Carries the packets of rooms between a {@code RoomClient} and a server. Each of SGS's clients has
 * one. Implement this only for another way to carry bytes.
 */
public interface RoomTransport {
  /** Hears of the transport's links, from one thread at a time. No method blocks. */
  interface Listener {
    /** A new link to the server has a session. */
    void linked();

    /** Takes a packet. */
    void received(byte[] packet);

    /** The link is lost. Unless the session is over too, another will be tried. */
    void unlinked(boolean sessionIsOver);
  }

  /** Sets the one listener. If there is a link already, the listener is told so. */
  void listen(Listener listener);

  /** Takes a packet and sends it, or drops it if there is no link. Any thread may call this. */
  void send(byte[] packet);
}
