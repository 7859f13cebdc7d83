package io.sgs.app;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What belongs to the build that this server is running, and not to the world. A restart or a
 * reload begins it afresh.
 */
public interface CurrentServer {
  /** Short for {@code AppContext.getManager(CurrentServer.class)}. */
  static CurrentServer get() {
    return AppContext.getManager(CurrentServer.class);
  }

  /**
   * Returns one of the settings that {@link AppListener#started} was given, or null if there is
   * none with this key.
   */
  @Nullable String setting(String key);

  /**
   * Whether this build replaced another while the server ran. If so, the sessions that {@link
   * AppListener#started} finds are still connected, and no {@code disconnected} call is due for
   * them.
   */
  default boolean isReloaded() {
    return false;
  }

  /**
   * Returns this server's one object of a type, which {@code initial} makes at first use. It is for
   * a library's caches. The object is not stored, every thread shares it, and a transaction that is
   * rolled back leaves its changes in it.
   */
  <T> T local(Class<T> type, Supplier<? extends T> initial);
}
