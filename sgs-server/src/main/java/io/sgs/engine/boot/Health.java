package io.sgs.engine.boot;

import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.runtime.StallDetector;
import io.sgs.engine.runtime.StallDetector.Part;
import io.sgs.engine.runtime.ThreadedPlatform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Says which parts of a server must keep moving for it to be healthy. */
final class Health {
  private Health() {}

  static StallDetector watch(
      Assembly engine,
      Role role,
      Iterable<? extends Executor> eventLoops,
      ThreadedPlatform platform,
      Duration timeout) {
    CommitLog log = engine.commitLog;
    var parts = new ArrayList<Part>();
    parts.add(new Part("the workers", engine.scheduler::hasWaitingEvents, log::commits));
    parts.add(new Part("the store's writer", () -> !log.isDrained(), log::releasedSequence));
    eventLoops.forEach(loop -> parts.add(probing(loop)));
    var detector =
        new StallDetector(
            () -> Stream.concat(parts.stream(), platform.stages().stream()).toList(),
            () -> role.isWaitingForStore() || platform.isDebugged(),
            timeout);
    platform.startStage("health", detector);
    return detector;
  }

  /** An event loop does not show what waits for it, so it is always given one task to wait. */
  private static Part probing(Executor loop) {
    var sent = new AtomicLong();
    var answered = new AtomicLong();
    return new Part(
        "an event loop",
        () -> {
          try {
            if (sent.compareAndSet(answered.get(), sent.get() + 1)) {
              loop.execute(answered::incrementAndGet);
            }
            return true;
          } catch (RejectedExecutionException stopping) {
            return false;
          }
        },
        answered::get);
  }
}
