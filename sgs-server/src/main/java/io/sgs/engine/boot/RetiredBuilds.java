package io.sgs.engine.boot;

import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.Threads;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;

/**
 * Reports a replaced build that stays in memory. Thread-safe.
 *
 * <p>Forcing a collection would pause every player, and most collections unload no classes. So each
 * build gets a <em>canary</em>: a class loader of the same age, which only this class refers to.
 * Once the engine is done with the build, the canary is let go. A collection that unloads the
 * canary and leaves the build suggests that something else holds the build.
 *
 * <p>That is not yet proof. G1's marking counts every young object as live, so one young instance
 * of a game's class keeps the build through a collection, even if only garbage refers to it. The
 * build is therefore reported only if it also outlives a second canary, which is made after the
 * first has gone. By the time that one is unloaded, whatever was young has died or grown old.
 */
final class RetiredBuilds {
  private static final Logger log = QueuedLogger.of(RetiredBuilds.class);

  /** The engine's own last references, such as those of the latest batch, are gone by then. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(6);

  private static final long LOOK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Alarms alarms;
  private final AtomicInteger leaked = new AtomicInteger();

  RetiredBuilds(Alarms alarms) {
    this.alarms = alarms;
  }

  /** Call this when a build is loaded, so that the two grow old together. */
  static ClassLoader newCanary() {
    var canary = new ClassLoader(null) {};
    // A loader without a class is an ordinary object, which any collection may free.
    var unused =
        Proxy.newProxyInstance(
            canary, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null);
    return canary;
  }

  void add(String id, ClassLoader loader, ClassLoader canary) {
    alarms.after(GRACE_NANOS, new Retired(id, loader, canary)::look);
  }

  /** How many builds have been reported. */
  int leaked() {
    return leaked.get();
  }

  /** Only the alarms' thread uses one. */
  private final class Retired {
    private final String id;
    private final WeakReference<ClassLoader> loader;
    private final List<ClassLoader> heldCanary = new ArrayList<>();
    private WeakReference<ClassLoader> canary;
    private boolean hasOutlivedACanary;
    private boolean wasInUse;

    Retired(String id, ClassLoader loader, ClassLoader canary) {
      this.id = id;
      this.loader = new WeakReference<>(loader);
      this.canary = new WeakReference<>(canary);
      heldCanary.add(canary);
    }

    void look() {
      // Getting a referent during a concurrent collection would keep it alive through that one.
      boolean hasBeenCollected = canary.refersTo(null);
      if (loader.refersTo(null)) {
        return;
      } else if (hasBeenCollected && hasOutlivedACanary) {
        report(
            "Look in a heap dump for a thread-local, a shutdown hook, a JDBC driver or a service that refers to it.");
        return;
      } else if (hasBeenCollected) {
        hasOutlivedACanary = true;
        canary = new WeakReference<>(newCanary());
      }
      if (!heldCanary.isEmpty() && !lookAtThreads()) {
        return;
      }
      alarms.after(wasInUse ? GRACE_NANOS : LOOK_NANOS, this::look);
    }

    /** Returns false if it has reported the build. */
    private boolean lookAtThreads() {
      ClassLoader build = loader.get();
      List<Thread> users = build == null ? List.of() : Threads.withContextLoader(build);
      boolean inUse = users.stream().anyMatch(Threads::isOurs); // A job is still running on it.
      if (!inUse && !wasInUse) {
        heldCanary.clear();
        if (!users.isEmpty()) {
          report(
              "It started these threads, which are still there: %s. Start threads in a service, which outlives reloads."
                  .formatted(users.stream().map(Thread::getName).limit(10).toList()));
          return false;
        }
      }
      wasInUse = inUse;
      return true;
    }

    private void report(String advice) {
      leaked.incrementAndGet();
      log.warn(
          "The class loader of build {} has leaked: the build was replaced, and stays in memory. {}",
          id,
          advice);
    }
  }
}
