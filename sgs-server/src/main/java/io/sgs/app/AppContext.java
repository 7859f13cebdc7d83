package io.sgs.app;

import static java.util.Objects.requireNonNull;

import io.sgs.internal.InternalContext;
import io.sgs.internal.ManagerLocator;

/** The way from game code to the server's managers. */
public final class AppContext {
  private AppContext() {}

  /** The store of the world that the current transaction runs in. */
  public static DataManager getDataManager() {
    return locator().getDataManager();
  }

  /** The tasks, clock and random source of that world. */
  public static TaskManager getTaskManager() {
    return locator().getTaskManager();
  }

  /** The channels of that world. */
  public static ChannelManager getChannelManager() {
    return locator().getChannelManager();
  }

  /**
   * Returns the one manager that is an instance of {@code type}.
   *
   * @throws ManagerNotFoundException if there is none, or more than one
   */
  public static <T> T getManager(Class<T> type) {
    return locator().getManager(requireNonNull(type, "type"));
  }

  private static ManagerLocator locator() {
    try {
      return InternalContext.getManagerLocator();
    } catch (IllegalStateException unset) {
      throw new ManagerNotFoundException(
          "No server is running in this JVM. Start one, or give InternalContext a ManagerLocator.",
          unset);
    }
  }
}
