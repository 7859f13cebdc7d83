package io.sgs.engine.cluster;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.store.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The loads for which one event has been suspended. The cache holds their keys until the event
 * commits, so each attempt gets further than the one before, however small the cache is.
 *
 * <p>The event's attempts run on different workers, so it is locked.
 */
final class SuspendedLoads {
  private final Versions versions;

  @GuardedBy("this")
  private final List<Key> held = new ArrayList<>();

  @GuardedBy("this")
  private @Nullable CompletableFuture<?> last;

  private SuspendedLoads(Versions versions) {
    this.versions = versions;
  }

  /** Returns null if the event has never been suspended for a load. */
  static @Nullable SuspendedLoads find(Event event) {
    return event.hasKeptResults()
        ? (SuspendedLoads) event.keptResults().get(SuspendedLoads.class)
        : null;
  }

  static SuspendedLoads of(Event event, Versions versions) {
    return (SuspendedLoads)
        event
            .keptResults()
            .computeIfAbsent(SuspendedLoads.class, first -> new SuspendedLoads(versions));
  }

  /** Call this before the load starts, or its value could be evicted first. */
  synchronized void hold(Key key) {
    versions.hold(key);
    held.add(key);
  }

  synchronized void suspendedFor(CompletableFuture<?> load) {
    last = load;
  }

  synchronized int count() {
    return held.size();
  }

  /**
   * Throws, once, what the last load failed with. The event then backs off like any other that
   * finds the store away, where another suspension would ask again at once.
   */
  synchronized void throwIfLastFailed() {
    CompletableFuture<?> load = last;
    last = null;
    if (load != null && load.isCompletedExceptionally()) {
      versions.release(held.remove(held.size() - 1));
      StoreReader.join(load);
    }
  }

  synchronized void releaseAll() {
    held.forEach(versions::release);
    held.clear();
    last = null;
  }
}
