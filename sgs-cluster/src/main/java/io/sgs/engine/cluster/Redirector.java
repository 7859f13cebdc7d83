package io.sgs.engine.cluster;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Stage;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Goes round the resumable links, a few at a time: to tell them when the other nodes have changed,
 * and to send them away while this one drains. At other times it touches no link.
 */
final class Redirector implements Stage {
  static final long TICK_NANOS = Duration.ofMillis(100).toNanos();
  static final int TOLD_PER_TICK = 1000;
  static final int LEAST_MOVED_PER_TICK = 50;

  /** When a drain begins to move sessions, and how fast. */
  record Pace(long startNanos, long perTick) {
    private static final long LONGEST_NOTICE_NANOS = Duration.ofSeconds(10).toNanos();

    /**
     * Ends halfway through the drain at the latest.
     *
     * @param balanced whether a balancer first needs time to see that this node is not ready
     */
    static Pace of(long nowNanos, Duration drain, int sessions, boolean balanced) {
      long noticeNanos = balanced ? Math.min(drain.toNanos() / 10, LONGEST_NOTICE_NANOS) : 0;
      long ticks = Math.max(1, (drain.toNanos() / 2 - noticeNanos) / TICK_NANOS);
      return new Pace(
          nowNanos + noticeNanos, Math.max(LEAST_MOVED_PER_TICK, (sessions + ticks - 1) / ticks));
    }
  }

  private final NodeDirectory directory;
  private final Supplier<Iterator<RedirectedLink>> links;
  private final LongConsumer shedRooms;
  private final Clock clock;

  private volatile @Nullable Pace drain;

  // This stage owns these.
  private List<NodeAddress> announced = List.of();
  private Iterator<RedirectedLink> untold = Collections.emptyIterator();
  private Iterator<RedirectedLink> unmoved = Collections.emptyIterator();
  private boolean knownAsDraining;
  private long nextTickNanos;

  Redirector(
      NodeDirectory directory,
      Supplier<Iterator<RedirectedLink>> links,
      LongConsumer shedRooms,
      Clock clock) {
    this.directory = directory;
    this.links = links;
    this.shedRooms = shedRooms;
    this.clock = clock;
    this.nextTickNanos = clock.nanoTime();
  }

  /** Null calls the drain off. Wake the stage afterwards. */
  void setDrain(@Nullable Pace pace) {
    drain = pace;
  }

  boolean isDraining() {
    return drain != null;
  }

  @Override
  public long step() {
    long now = clock.nanoTime();
    if (nextTickNanos - now > 0) {
      return nextTickNanos - now;
    }
    nextTickNanos = now + TICK_NANOS;

    Pace pace = drain;
    if (knownAsDraining != (pace != null)) {
      // It waits for the database, which the admin port must not.
      knownAsDraining = pace != null;
      directory
          .cluster()
          .setState(knownAsDraining ? Cluster.State.DRAINING : Cluster.State.SERVING);
    }

    List<NodeAddress> others = directory.serving().stream().map(NodeAddress::of).toList();
    if (!others.equals(announced) && !directory.ownAddress().isEmpty()) {
      announced = others;
      untold = links.get();
    }
    visit(untold, TOLD_PER_TICK, RedirectedLink::nameOtherNodes);

    if (pace != null && now - pace.startNanos >= 0 && !others.isEmpty()) {
      // A login that was under way when the drain began is found by a later round.
      if (!unmoved.hasNext()) {
        unmoved = links.get();
      }
      visit(unmoved, pace.perTick, RedirectedLink::sendAway);
      shedRooms.accept(pace.perTick);
    }
    return pace != null || untold.hasNext() ? TICK_NANOS : IDLE;
  }

  private static void visit(
      Iterator<RedirectedLink> round, long limit, Consumer<RedirectedLink> action) {
    for (long done = 0; done < limit && round.hasNext(); done++) {
      action.accept(round.next());
    }
  }
}
