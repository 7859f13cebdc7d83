package io.sgs.engine.commit;

import com.google.common.primitives.Longs;
import io.sgs.engine.runtime.LateSignal;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Store;

/** A commit log and its writer, with no scheduler above them. Values are numbers. */
final class BareLog {
  private static final Source NO_SOURCE =
      new Source() {
        @Override
        public EventKind kind() {
          return EventKind.MESSAGE;
        }

        @Override
        public void committed() {}

        @Override
        public void released() {}
      };

  final Backlog backlog;
  final Versions versions;
  final CommitLog log;

  BareLog(Store store, Platform platform, long cacheBytes, long pendingBytes) {
    backlog = new Backlog(pendingBytes, Signal.NONE);
    versions = new Versions(store, backlog, cacheBytes);
    var admission = new Admission(backlog, 2, Signal.NONE);
    var writer = new LateSignal();
    log =
        new CommitLog(
            new CommitLog.Parts(versions, backlog, admission, platform, 1, 16, 1 << 20), writer);
    var parts =
        new BatchWriter.Parts(
            store, platform, new ApplicationClock(platform, 0), () -> Stage.IDLE, nanos -> {});
    writer.bind(platform.startStage("writer", new BatchWriter(log, parts)));
  }

  Attempt begin() {
    return log.begin(NO_SOURCE);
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
