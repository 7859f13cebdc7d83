package io.sgs.engine.testing;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets stored code reach something of the test's, which is not copied and never rolled back. */
public record Outside<T>(int id) implements Serializable {
  private static final List<Object> VALUES = new CopyOnWriteArrayList<>();

  public static synchronized <T> Outside<T> of(T value) {
    VALUES.add(value);
    return new Outside<>(VALUES.size() - 1);
  }

  public static Outside<AtomicInteger> counter() {
    return of(new AtomicInteger());
  }

  public static <T> Outside<List<T>> list() {
    return of(new CopyOnWriteArrayList<>());
  }

  @SuppressWarnings("unchecked") // Only of() hands out ids.
  public T get() {
    return (T) VALUES.get(id);
  }
}
