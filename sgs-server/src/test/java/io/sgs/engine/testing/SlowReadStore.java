package io.sgs.engine.testing;

import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.List;

/** A store in memory that lets a test delay or fail each read, once its answer is decided. */
public final class SlowReadStore implements Store {
  public final InMemoryStore memory = new InMemoryStore();
  public volatile Runnable duringRead = () -> {};

  @Override
  public Version read(Key key) {
    Version version = memory.read(key);
    duringRead.run();
    return version;
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    List<Version> versions = memory.scan(range, limit);
    duringRead.run();
    return versions;
  }

  @Override
  public void commit(List<Version> writes, long applicationMillis) {
    memory.commit(writes, applicationMillis);
  }

  @Override
  public void discard(KeyRange range) {
    memory.discard(range);
  }

  @Override
  public long applicationMillis() {
    return memory.applicationMillis();
  }

  @Override
  public long reserve(Counter counter, int count) {
    return memory.reserve(counter, count);
  }

  @Override
  public int classId(byte[] description) {
    return memory.classId(description);
  }

  @Override
  public byte[] classDescription(int id) {
    return memory.classDescription(id);
  }

  @Override
  public void close() {}
}
