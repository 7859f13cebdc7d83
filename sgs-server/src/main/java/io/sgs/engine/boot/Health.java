package io.sgs.engine.boot;

import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.runtime.StallDetector;
import io.sgs.engine.runtime.StallDetector.Part;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.store.Cluster;
import io.sgs.engine.store.StoreFailedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which parts of a server must keep moving for it to be healthy. */
final class Health {
  private Health() {}

  static StallDetector watch(
      Assembly engine,
      @Nullable Cluster cluster,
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
            cluster == null ? () -> false : new DatabaseWait(cluster, engine.writer)::isOn,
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

  /** Every call to a database has a time limit, so a wait for one is never a hang of ours. */
  private static final class DatabaseWait implements Cluster.Listener {
    /** The lease is renewed at least once a second while the database answers. */
    private static final long SILENCE_NANOS = Duration.ofSeconds(2).toNanos();

    private final BatchWriter writer;
    private long answeredBefore; // the detector's thread only
    private volatile long renewedNanos = System.nanoTime();

    DatabaseWait(Cluster cluster, BatchWriter writer) {
      this.writer = writer;
      cluster.listen(this);
    }

    boolean isOn() {
      // A busy node nearly always has some batch on its way, and that is no wait.
      long answered = writer.counts().batches();
      boolean sameBatch = answered == answeredBefore;
      answeredBefore = answered;
      return (sameBatch && writer.awaitsAnswer())
          || System.nanoTime() - renewedNanos > SILENCE_NANOS;
    }

    @Override
    public void renewed() {
      renewedNanos = System.nanoTime();
    }

    @Override
    public void leaseLost(StoreFailedException cause) {}
  }
}
