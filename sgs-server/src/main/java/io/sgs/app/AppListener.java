package io.sgs.app;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A game's entry point. The class needs a public no-argument constructor and must be {@code
 * Serializable}: it is constructed once in the life of a world, and loaded from the store after
 * that.
 */
public interface AppListener {
  /**
   * Creates the world. Called on the first boot only, with no time limit; if it fails, nothing is
   * stored and the boot fails.
   *
   * @param props the whole configuration, the game's own keys included
   */
  void initialize(Properties props);

  /**
   * Called on every boot, after {@link #initialize} on the first one and before any player is let
   * in. It has no time limit; if it fails, the boot fails. The last boot's sessions still look
   * connected, and get their {@code disconnected} calls afterwards.
   *
   * <p>A reload calls it too, on the new build, while players stay connected; {@link
   * CurrentServer#isReloaded} tells the two apart. If it fails then, the old build serves on.
   */
  default void started(Properties props) {}

  /**
   * Called for each authenticated login.
   *
   * @return a serializable listener for the session, or null to refuse the login. Throwing refuses
   *     it too. What the call wrote or scheduled is committed either way, unless it throws a {@link
   *     RollbackException}.
   */
  @Nullable ClientSessionListener loggedIn(ClientSession session);
}
