package io.sgs.perf.server;

import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.engine.store.Store;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a disk that stalls: once told to, it holds a commit for one second in every two.
 */
final class HeldStore implements InvocationHandler {
  private static final Duration HOLD = Duration.ofSeconds(1);

  private static volatile boolean holding;

  private final Store store;
  private long nextHoldNanos = System.nanoTime(); // Commits come one at a time, and own it.

  private HeldStore(Store store) {
    this.store = store;
  }

  static Store around(Store store) {
    return Reflection.newProxy(Store.class, new HeldStore(store));
  }

  static void startHolding() {
    holding = true;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (holding && method.getName().equals("commit") && System.nanoTime() - nextHoldNanos >= 0) {
      Uninterruptibles.sleepUninterruptibly(HOLD);
      nextHoldNanos = System.nanoTime() + HOLD.toNanos();
    }
    try {
      return method.invoke(store, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
