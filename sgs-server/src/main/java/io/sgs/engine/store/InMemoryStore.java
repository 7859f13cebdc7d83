package io.sgs.engine.store;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store for tests, which survives {@link #close} so that another engine can open it. */
public final class InMemoryStore implements Store {
  @GuardedBy("this")
  private final NavigableMap<Key, Version> versions = new TreeMap<>();

  @GuardedBy("this")
  private final Map<Counter, Long> counters = new EnumMap<>(Counter.class);

  @GuardedBy("this")
  private final List<byte[]> classes = new ArrayList<>();

  @GuardedBy("this")
  private long applicationMillis;

  @GuardedBy("this")
  private Consumer<List<Version>> beforeCommit = writes -> {};

  /** Shows {@code check} each batch before it is stored. If that throws, so does the commit. */
  public synchronized void beforeCommit(Consumer<List<Version>> check) {
    beforeCommit = check;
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
  public synchronized void commit(List<Version> writes, long applicationMillis) {
    beforeCommit.accept(writes);
    writes.forEach(this::apply);
    this.applicationMillis = applicationMillis;
  }

  private synchronized void apply(Version write) {
    if (write.isPresent()) {
      versions.put(write.key(), new Version(write.key(), write.bytes()));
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
