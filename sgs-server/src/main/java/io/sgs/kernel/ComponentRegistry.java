package io.sgs.kernel;

/** Holds the {@link TaskScheduler} and the {@link TransactionScheduler}. */
public interface ComponentRegistry extends Iterable<Object> {
  /** Throws {@link java.util.MissingResourceException} unless exactly one is of this type. */
  <T> T getComponent(Class<T> type);
}
