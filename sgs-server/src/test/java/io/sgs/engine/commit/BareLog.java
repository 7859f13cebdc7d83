package io.sgs.engine.commit;

import com.google.common.primitives.Longs;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Store;

/** A commit log and its writer, with no scheduler above them. Values are numbers. */
class BareLog {
  /** Each attempt has its own, so that none has to commit in order with another. */
  private static final class NoSource implements Source {
    @Override
    public EventKind kind() {
      return EventKind.MESSAGE;
    }

    @Override
    public void committed() {}

    @Override
    public void released() {}
  }

  final Backlog backlog;
  final Versions versions;
  final CommitLog log;
  final BatchWriter writer;

  BareLog(Store store, Platform platform, long cacheBytes, long pendingBytes) {
    backlog = new Backlog(pendingBytes, Signal.NONE);
    versions = new Versions(store, backlog, cacheBytes);
    var admission = new Admission(backlog, 2, Signal.NONE);
    var signal = new LateSignal();
    log =
        newLog(
            new CommitLog.Parts(versions, backlog, admission, platform, 1, 16, 1 << 20),
            signal,
            store);
    var parts =
        new BatchWriter.Parts(
            store, platform, new ApplicationClock(platform, 0), () -> Stage.IDLE, nanos -> {});
    writer = newWriter(parts);
    signal.bind(platform.startStage("writer", writer));
  }

  CommitLog newLog(CommitLog.Parts parts, Signal signal, Store store) {
    return new CommitLog(parts, signal);
  }

  BatchWriter newWriter(BatchWriter.Parts parts) {
    return new BatchWriter(log, parts);
  }

  Attempt begin() {
    return log.begin(new NoSource());
  }

  /** An absent key reads as 0. */
  static long read(Attempt attempt, Key key) {
    byte[] bytes = attempt.read(key);
    return bytes == null ? 0 : Longs.fromByteArray(bytes);
  }

  static void write(Attempt attempt, Key key, long value) {
    attempt.write(key, value == 0 ? null : Longs.toByteArray(value));
  }
}
