package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.schedule.SerialQueue;
import io.sgs.engine.store.StoreUnavailableException;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one room going on this server, from its first load until it is deleted.
 *
 * <h2>Design</h2>
 *
 * <p>The room's truth is in the store: its checkpoint, the messages that the checkpoint has not
 * handled, and the tasks that have not run. A {@link RoomRun} is one copy in memory, made from
 * those by a {@link LoadCheckpoint}, which runs ahead of the store until a {@link SaveCheckpoint}
 * brings the store up to it. Nothing that a run does reaches the world in any other way. So a run
 * can be thrown away at any moment, and the room and the world still agree. A crash and an
 * exception in the room's code are the same case: another run is loaded.
 *
 * <h2>Races</h2>
 *
 * <ul>
 *   <li>Loads and checkpoints share one serial queue, so a load sees every checkpoint that was
 *       submitted before it. One that a failed run submits later has an old epoch, and does
 *       nothing.
 *   <li>A message reaches the run by an effect, and so does the load. Effects keep commit order. A
 *       message is therefore either read by the load or delivered after it, and its number shows a
 *       repeat. A notice from another node has its place in that same order.
 *   <li>Tasks have a serial queue of their own, so that one which keeps asking for a retry holds up
 *       no checkpoint.
 * </ul>
 *
 * <p>Locks are taken in the order commit lock, host, inbox, and then ticker or serial queue.
 */
final class RoomHost {
  private static final int FAILURES_BEFORE_CLOSING = 5;
  private static final long FAILURE_WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** This server is done with the room, which has been deleted, has moved or cannot be run here. */
  record Gone(RoomHost host) implements Effect {
    @Override
    public void apply() {
      host.discardRun();
      host.rooms.forget(host);
    }
  }

  record TasksStored(RoomHost host, int count) implements Effect {
    @Override
    public void apply() {
      for (int i = 0; i < count; i++) {
        host.tasks.add(new NextTask(host));
      }
    }
  }

  final HostedRooms rooms;
  final long id;
  private final SerialQueue checkpoints;
  private final SerialQueue tasks;

  /** When the recent failures were, oldest first. */
  @GuardedBy("this")
  private final ArrayDeque<Long> failures = new ArrayDeque<>(2);

  @GuardedBy("this")
  private boolean loading;

  @GuardedBy("this")
  private boolean awaitsNextBuild;

  private volatile @Nullable RoomRun run; // It is written under this host's lock.

  RoomHost(HostedRooms rooms, long id) {
    this.rooms = rooms;
    this.id = id;
    this.checkpoints = rooms.parts.scheduler().newQueue();
    this.tasks = rooms.parts.scheduler().newQueue();
  }

  @Nullable RoomRun currentRun() {
    return run;
  }

  /** Whether it has no run, and no load on its way that may start one. */
  synchronized boolean isIdle() {
    return run == null && !loading;
  }

  synchronized void load(boolean isFirst) {
    loading = true;
    checkpoints.add(new LoadCheckpoint(this, isFirst));
  }

  synchronized void run(LoadCheckpoint.Loaded loaded) {
    var started = new RoomRun(this, loaded);
    run = started;
    loading = false;
    rooms.ticker.start(started);
  }

  /** The load found that the room has ended, or that the server is stopping. */
  synchronized void notLoaded() {
    loading = false;
  }

  void deliver(long number, byte[] message) {
    RoomRun current = run;
    if (current != null) {
      current.inbox.deliver(number, message);
    }
  }

  void save(RoomRun from, SaveCheckpoint.Contents contents) {
    var checkpoint = new SaveCheckpoint(from, contents);
    rooms.unsaved.add(checkpoint);
    checkpoints.add(checkpoint);
  }

  /** The run's last checkpoint is durable. */
  synchronized void finished(RoomRun done) {
    if (run == done) {
      discardRun();
    }
  }

  /** Goes back to the checkpoint, or ends a room that keeps failing. Any thread may call this. */
  synchronized void failed(RoomRun broken, Throwable failure) {
    if (run != broken) {
      return;
    }
    long nowNanos = rooms.parts.platform().nanoTime();
    failures.removeIf(thenNanos -> nowNanos - thenNanos > FAILURE_WINDOW_NANOS);
    if (!(failure instanceof StoreUnavailableException)) {
      failures.addLast(nowNanos);
    }
    if (failures.size() < FAILURES_BEFORE_CLOSING) {
      discardRun();
      load(false);
    } else if (rooms.parts.platform().isInDevelopment()) {
      discardRun();
      awaitsNextBuild = true;
    } else {
      // A getMessage() of the game's own is not to be called here, where effects may be running.
      end(
          broken,
          "It failed %d times within a minute, last with a %s."
              .formatted(failures.size(), failure.getClass().getName()));
    }
  }

  /** A new build is serving, against which the old one's failures do not count. */
  synchronized void reloaded() {
    failures.clear();
    if (awaitsNextBuild) {
      awaitsNextBuild = false;
      load(false);
    }
  }

  /** Ends the room as of its checkpoint. Any thread may call this. */
  synchronized void end(RoomRun broken, String failure) {
    if (run == broken) {
      discardRun();
      checkpoints.add(new EndFailedRoom(this, failure));
    }
  }

  private synchronized void discardRun() {
    RoomRun current = run;
    if (current != null) {
      current.discard();
      run = null;
    }
  }
}
