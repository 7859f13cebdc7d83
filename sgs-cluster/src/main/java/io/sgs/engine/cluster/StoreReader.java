package io.sgs.engine.cluster;

import com.google.common.base.Throwables;
import io.sgs.engine.commit.CacheEntry;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * What all the attempts of a node share to read a shared store: the loader, and the permits to wait
 * for it. {@link LoadingAttempt} says how they are used. Thread-safe.
 */
public final class StoreReader {
  final Versions versions;
  final Platform platform;
  final BatchLoader loader;
  final WaitPermits permits;

  private final SharedStore store;

  public StoreReader(SharedStore store, Versions versions, Platform platform) {
    SharedStore.ReadLimits limits = store.readLimits();
    this.store = store;
    this.versions = versions;
    this.platform = platform;
    this.permits = new WaitPermits(limits.waitingAttempts());
    this.loader = new BatchLoader(store, versions, platform, limits.connections());
  }

  /** Returns once the entry has a value or has left the cache. */
  void fill(CacheEntry entry, List<CacheEntry> likely) {
    if (platform.hasThreads()) {
      join(loader.load(entry, likely));
    } else {
      // The loader cannot run while the only thread waits for it.
      likely.forEach(versions::abandon);
      versions.fillFromStore(entry);
    }
  }

  /** As {@link SharedStore#skim}. */
  List<Version> skim(KeyRange range, int limit) {
    return platform.hasThreads()
        ? join(loader.scan(() -> store.skim(range, limit)))
        : store.skim(range, limit);
  }

  /** Waits for the loader, and throws what the store threw. */
  static <T extends @Nullable Object> T join(CompletableFuture<T> answer) {
    try {
      return answer.join();
    } catch (CompletionException failed) {
      if (failed.getCause() != null) {
        Throwables.throwIfUnchecked(failed.getCause());
      }
      throw failed;
    }
  }
}
