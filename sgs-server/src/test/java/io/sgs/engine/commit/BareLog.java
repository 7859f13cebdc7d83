package io.sgs.engine.commit;

import com.google.common.primitives.Longs;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Store;

/** A commit log and its writer, with no scheduler above them. Values are numbers. */
final class BareLog {
  static final CommitHooks NO_HOOKS = hooks(() -> {});

  final Backlog backlog;
  final CommitLog log;
  final BatchWriter writer;

  BareLog(Store store, Clock clock, long cacheBytes, long pendingBytes) {
    backlog = new Backlog(pendingBytes);
    log =
        new CommitLog(
            new Versions(store, Versions.newCache(cacheBytes)), backlog, clock, 1, 16, 1 << 20);
    writer = new BatchWriter(log, store, backlog, clock, new ApplicationClock(clock, 0));
  }

  /** An absent key reads as 0. */
  static long read(Attempt attempt, Key key) {
    byte[] bytes = attempt.read(key);
    return bytes == null ? 0 : Longs.fromByteArray(bytes);
  }

  static void write(Attempt attempt, Key key, long value) {
    attempt.write(key, value == 0 ? null : Longs.toByteArray(value));
  }

  static CommitHooks hooks(Runnable onUndone) {
    return new CommitHooks() {
      @Override
      public void committed(long sequence) {}

      @Override
      public void released() {}

      @Override
      public void undone(long predecessor) {
        onUndone.run();
      }
    };
  }
}
