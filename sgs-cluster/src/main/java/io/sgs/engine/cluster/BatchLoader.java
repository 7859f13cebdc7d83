package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.CacheEntry;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills the cache from a shared store, with one query for all the keys that are wanted at the
 * moment. Thread-safe.
 *
 * <p>One query runs on each read connection, and the keys that are asked for meanwhile gather for
 * the next. So the busier the node is, the more misses share a round trip, as commits share a sync.
 * Scans take turns with those queries here, because the pool of connections would take a long queue
 * for an outage.
 *
 * <p>Queries are spread evenly over a round trip. Otherwise the first few misses of a burst take a
 * connection each, and all the rest wait a whole round trip for one.
 *
 * <p>What is loaded is an empty {@link CacheEntry}, not a key. All who miss a key find the same
 * entry, and share its load. But once a commit has filled that entry or a rollback has removed it,
 * the answer that is on its way is dropped, and a later miss has a new entry and a query of its
 * own. So nobody is given an answer that is older than a commit which they could have seen.
 *
 * <p>The queues need no limits of their own, apart from the prefetches: an event waits for one key
 * or one scan at a time. This object's lock comes before an entry's.
 */
final class BatchLoader {
  /** The store also ends an answer at {@link SharedStore#PAGE_BYTES}. */
  static final int MAX_KEYS_PER_QUERY = 1024;

  private static final int MAX_QUEUED_PREFETCHES = 8 * MAX_KEYS_PER_QUERY;

  /** A database that was slow for a moment must not hold up the queries after that for long. */
  private static final long MAX_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** One entry's load, from when it is asked for until it has ended. */
  private static final class Load {
    final CacheEntry entry;
    final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

    /** Whether an event waits for it, unlike for a prefetch. The loader's lock guards this. */
    boolean awaited;

    Load(CacheEntry entry) {
      this.entry = entry;
    }
  }

  private final SharedStore store;
  private final Versions versions;
  private final Platform platform;
  private final Executor threads;
  private final int connections;

  @GuardedBy("this")
  private final Map<CacheEntry, Load> loads = new HashMap<>();

  // These are the loads that are in no query yet, oldest first.
  @GuardedBy("this")
  private final Set<Load> awaited = new LinkedHashSet<>();

  @GuardedBy("this")
  private final Set<Load> prefetches = new LinkedHashSet<>();

  @GuardedBy("this")
  private final Queue<Runnable> scans = new ArrayDeque<>();

  @GuardedBy("this")
  private boolean scansTurn;

  /** How many threads are running queries, or have been told to. */
  @GuardedBy("this")
  private int running;

  /** Whether a thread has been told to run, and has yet to look. It will see all that is queued. */
  @GuardedBy("this")
  private boolean starting;

  @GuardedBy("this")
  private long lastQueryNanos;

  /** The least time between the starts of two queries for keys. */
  private volatile long gapNanos;

  BatchLoader(SharedStore store, Versions versions, Platform platform, int connections) {
    this.store = store;
    this.versions = versions;
    this.platform = platform;
    this.threads = platform.startPool("loader", connections, connections);
    this.lastQueryNanos = platform.nanoTime();
    this.connections = connections;
  }

  /**
   * Returns what completes once the entry has a value or has left the cache, and fails if the store
   * does.
   *
   * @param likely are empty entries that may be wanted next, which are loaded if there is room
   */
  synchronized CompletableFuture<?> load(CacheEntry entry, List<CacheEntry> likely) {
    CompletableFuture<?> ended = await(entry);
    likely.forEach(this::prefetch);
    startThreadIfNeeded();
    return ended;
  }

  @GuardedBy("this")
  private CompletableFuture<?> await(CacheEntry entry) {
    Load load = loads.get(entry);
    if (load == null) {
      if (!entry.awaitsValue()) {
        return CompletableFuture.completedFuture(null);
      }
      load = new Load(entry);
      loads.put(entry, load);
      awaited.add(load);
    } else if (prefetches.remove(load)) {
      awaited.add(load);
    }
    load.awaited = true;
    return load.ended;
  }

  @GuardedBy("this")
  private void prefetch(CacheEntry entry) {
    if (loads.containsKey(entry) || !entry.awaitsValue()) {
      return;
    }
    if (prefetches.size() < MAX_QUEUED_PREFETCHES) {
      var load = new Load(entry);
      loads.put(entry, load);
      prefetches.add(load);
    } else {
      versions.abandon(entry);
    }
  }

  /** Runs a scan of the store when its turn comes. */
  synchronized <T> CompletableFuture<T> scan(Supplier<T> query) {
    CompletableFuture<T> answer = CompletableFuture.supplyAsync(query, this::enqueue);
    startThreadIfNeeded();
    return answer;
  }

  private synchronized void enqueue(Runnable scan) {
    scans.add(scan);
  }

  @GuardedBy("this")
  private void startThreadIfNeeded() {
    if (starting || running == connections || !hasWork()) {
      return;
    }
    try {
      threads.execute(this::runQueries);
    } catch (RejectedExecutionException stopped) {
      if (running == 0) {
        throw new StoreUnavailableException("The server is stopping.");
      }
      return;
    }
    starting = true;
    running++;
  }

  private void runQueries() {
    keepGap();
    synchronized (this) {
      starting = false;
    }
    for (Runnable query = nextQuery(); query != null; query = nextQuery()) {
      query.run();
      keepGap();
    }
  }

  private void keepGap() {
    for (long nanos; platform.hasThreads() && (nanos = nanosUntilNextQuery()) > 0; ) {
      LockSupport.parkNanos(nanos);
    }
  }

  private synchronized long nanosUntilNextQuery() {
    // A scan gains nothing by waiting, as it shares its query with nobody.
    return hasKeys() && scans.isEmpty() ? gapNanos - (platform.nanoTime() - lastQueryNanos) : 0;
  }

  /** Returns null if nothing is queued, and the calling thread then no longer counts as running. */
  private synchronized @Nullable Runnable nextQuery() {
    Runnable query;
    if (!scans.isEmpty() && (scansTurn || !hasKeys())) {
      query = scans.remove();
      scansTurn = false;
    } else if (hasKeys()) {
      var batch = new ArrayList<Load>();
      moveInto(batch, awaited);
      moveInto(batch, prefetches);
      query = () -> read(batch);
      scansTurn = true;
      lastQueryNanos = platform.nanoTime();
    } else {
      running--;
      return null;
    }
    startThreadIfNeeded();
    return query;
  }

  @GuardedBy("this")
  private boolean hasWork() {
    return hasKeys() || !scans.isEmpty();
  }

  @GuardedBy("this")
  private boolean hasKeys() {
    return !awaited.isEmpty() || !prefetches.isEmpty();
  }

  private static void moveInto(List<Load> batch, Set<Load> queued) {
    Iterator<Load> oldestFirst = queued.iterator();
    while (oldestFirst.hasNext() && batch.size() < MAX_KEYS_PER_QUERY) {
      batch.add(oldestFirst.next());
      oldestFirst.remove();
    }
  }

  private void read(List<Load> batch) {
    long sentNanos = platform.nanoTime();
    List<Version> answer;
    try {
      answer = store.readFirst(batch.stream().map(load -> load.entry.key()).toList());
    } catch (RuntimeException failure) {
      end(batch, failure);
      return;
    }
    gapNanos = Math.min(MAX_GAP_NANOS, (platform.nanoTime() - sentNanos) / connections);
    for (int i = 0; i < answer.size(); i++) {
      versions.fill(batch.get(i).entry, answer.get(i));
    }
    end(batch.subList(0, answer.size()), null);
    leftOut(batch.subList(answer.size(), batch.size()));
  }

  /** The answer had no room for these. A prefetch is not worth another query. */
  private synchronized void leftOut(List<Load> batch) {
    for (Load load : batch) {
      if (load.awaited) {
        awaited.add(load);
      } else {
        forget(load);
      }
    }
  }

  private void end(List<Load> batch, @Nullable RuntimeException failure) {
    synchronized (this) {
      batch.forEach(this::forget);
    }
    for (Load load : batch) {
      if (failure == null) {
        load.ended.complete(null);
      } else {
        load.ended.completeExceptionally(failure);
      }
    }
  }

  @GuardedBy("this")
  private void forget(Load load) {
    requireNonNull(loads.remove(load.entry));
    versions.abandon(load.entry);
  }
}
