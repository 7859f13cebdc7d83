package io.sgs.protocol;

import java.time.Duration;

/**
 * One connection's deadline, and its share of the server-wide budget for input that has arrived but
 * is not yet handed in. Use it on the connection's event loop only.
 */
public interface ConnectionWatch {
  /** Told, on the event loop, that a limit was passed. */
  interface Listener {
    /** Called up to 100 ms late. The watch stays open, with no deadline. */
    void deadlinePassed();

    /**
     * The budget is spent and this connection holds the most: free its input now, and end it. This
     * may be called from inside {@link ConnectionWatch#setHeldBytes}, of this watch or another.
     */
    void shed();
  }

  /** Replaces the deadline. */
  void setDeadline(Duration fromNow);

  /** Takes the deadline away, if there is one. */
  void clearDeadline();

  /** States how much memory the connection's input takes now. */
  void setHeldBytes(long bytes);

  /** Clears the deadline and the bytes held, for good. */
  void close();
}
