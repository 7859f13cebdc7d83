package io.sgs.app;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds logged-in players by name. Get it with {@code AppContext.getManager(OnlinePlayers.class)}.
 */
public interface OnlinePlayers {
  /** Returns the newest connected session with this name, or null. */
  @Nullable ClientSession find(String name);

  /** Sends reliably to the named player, and returns whether they are online. */
  default boolean send(String name, ByteBuffer message) {
    requireNonNull(message, "message");
    ClientSession session = find(name);
    if (session == null) {
      return false;
    }
    session.send(message);
    return true;
  }
}
