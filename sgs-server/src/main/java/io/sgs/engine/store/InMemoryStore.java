package io.sgs.engine.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A store for tests, which survives {@link #close} so that another engine can open it. Like a store
 * shared by several nodes it checks every read, and it refuses and fails on demand.
 */
public final class InMemoryStore implements Store {
  // All guarded by this.
  private final NavigableMap<Key, Version> versions = new TreeMap<>();
  private final Map<Counter, Long> counters = new EnumMap<>(Counter.class);
  private final List<byte[]> classes = new ArrayList<>();
  private long applicationMillis;
  private Predicate<StoreTransaction> refusals = transaction -> false;
  private @Nullable RuntimeException commitFault;

  /** Refuses the transactions that {@code refusals} picks. */
  public synchronized void refuse(Predicate<StoreTransaction> refusals) {
    this.refusals = refusals;
  }

  /** Makes every commit throw {@code fault}, until this is called with null. */
  public synchronized void failCommits(@Nullable RuntimeException fault) {
    commitFault = fault;
  }

  @Override
  public synchronized Version read(Key key) {
    Version version = versions.get(key);
    return version != null ? version : new Version(key, null);
  }

  @Override
  public synchronized List<Version> scan(KeyRange range, int limit) {
    var found = new ArrayList<Version>();
    for (Iterator<Version> all = range.of(versions).values().iterator();
        found.size() < limit && all.hasNext(); ) {
      found.add(all.next());
    }
    return found;
  }

  @Override
  public synchronized BitSet commit(
      List<? extends StoreTransaction> batch, long applicationMillis) {
    if (commitFault != null) {
      throw commitFault;
    }
    var refused = new BitSet();
    var refusedSequences = new HashSet<Long>();
    for (int i = 0; i < batch.size(); i++) {
      StoreTransaction transaction = batch.get(i);
      if (refusals.test(transaction)
          || !transaction.reads().stream().allMatch(this::isCurrent)
          || Arrays.stream(transaction.dependencies()).anyMatch(refusedSequences::contains)) {
        refused.set(i);
        refusedSequences.add(transaction.sequence());
      } else {
        transaction.writes().forEach(this::apply);
      }
    }
    this.applicationMillis = applicationMillis;
    return refused;
  }

  private boolean isCurrent(Version read) {
    Version stored = versions.get(read.key());
    return stored == null ? !read.isPresent() : stored.stamp() == read.stamp();
  }

  private void apply(Version write) {
    if (write.isPresent()) {
      versions.put(write.key(), new Version(write.key(), write.bytes(), write.stamp()));
    } else {
      versions.remove(write.key());
    }
  }

  @Override
  public synchronized void discard(KeyRange range) {
    range.of(versions).clear();
  }

  @Override
  public synchronized long applicationMillis() {
    return applicationMillis;
  }

  @Override
  public synchronized long reserve(Counter counter, int count) {
    return counters.merge(counter, (long) count, Long::sum) - count + 1;
  }

  @Override
  public synchronized int classId(byte[] description) {
    for (int i = 0; i < classes.size(); i++) {
      if (Arrays.equals(classes.get(i), description)) {
        return i + 1;
      }
    }
    classes.add(description);
    return classes.size();
  }

  @Override
  public synchronized byte @Nullable [] classDescription(int id) {
    return id >= 1 && id <= classes.size() ? classes.get(id - 1) : null;
  }

  @Override
  public void close() {}
}
