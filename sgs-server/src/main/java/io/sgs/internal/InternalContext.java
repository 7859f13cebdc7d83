package io.sgs.internal;

import org.jspecify.annotations.Nullable;

/** Holds the JVM's {@link ManagerLocator}. A server sets it as it starts. */
public final class InternalContext {
  private static volatile @Nullable ManagerLocator managerLocator;

  private InternalContext() {}

  /**
   * Returns the locator.
   *
   * @throws IllegalStateException if none is set
   */
  public static ManagerLocator getManagerLocator() {
    ManagerLocator locator = managerLocator;
    if (locator == null) {
      throw new IllegalStateException("No ManagerLocator is set.");
    }
    return locator;
  }

  /** Sets the locator; null unsets it. */
  public static void setManagerLocator(@Nullable ManagerLocator locator) {
    managerLocator = locator;
  }
}
