package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Task;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.serial.ObjectSource;
import io.sgs.engine.serial.Serializer;
import io.sgs.wire.rooms.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a room in memory, from its load until its last checkpoint or its failure. The {@link
 * Ticker} gives it to one thread at a time, and the public methods are for that thread.
 */
public final class RoomRun {
  /**
   * A room that has moved waits up to this long for its players. Those who arrive in time miss no
   * tick and no event, and a slow player does not hold up the others for longer.
   */
  private static final long WAIT_FOR_FOLLOWERS_NANOS = TimeUnit.MILLISECONDS.toNanos(600);

  private static final long LOOK_FOR_FOLLOWERS_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /** A room keeps references only to pass them on to its tasks. */
  static final ObjectSource NO_TRANSACTION =
      new ObjectSource() {
        @Override
        public Object get(long id) {
          throw new TransactionNotActiveException(
              "A room cannot follow a reference into the world. Put the reference in a task, and pass that to commit().");
        }

        @Override
        public void setSerializing(boolean serializing) {}
      };

  final RoomHost host;
  final long epoch;
  final RunStatistics statistics;
  final Inbox inbox;
  private final Function<byte[], Object> reader = this::read;
  private final long rewinds;
  private final Platform platform;

  // The ticker's lock guards these. They do not change during a tick.
  long dueNanos;
  long order;

  // The thread that has the run owns these.
  private byte @Nullable [] stored; // It is let go at the first tick.
  private @Nullable RoomState state;
  private RoomState.@Nullable Running running;
  private RoomState.@Nullable Running replaced; // It is set from a reload until the next tick.
  private List<byte[]> unsavedTasks = new ArrayList<>();

  private long unsavedTaskBytes;

  private long savedHandled;
  private long submittedNanos;
  private long ticks;

  private boolean closing;

  /** When this run's tick 0 would have been due, had it skipped none. Each tick writes it. */
  volatile long originNanos;

  /** The players who were in the room at its last node, and for whom it still waits. */
  volatile List<String> followers;

  /** A drain sets this, to have the room move to another node. */
  volatile boolean leaving;

  private volatile boolean serializing; // The watchdog reads it.
  private volatile boolean saving;
  private volatile boolean discarded;

  RoomRun(RoomHost host, LoadCheckpoint.Loaded loaded) {
    this.host = host;
    this.epoch = loaded.epoch();
    this.rewinds = loaded.rewinds();
    this.platform = host.rooms.parts.platform();

    this.stored = loaded.state();
    this.followers = loaded.followers();
    // A node that had not yet heard of this one's drain has sent the room here.
    this.leaving = host.rooms.isLeaving() && host.rooms.placement.hasOtherNodes();
    this.inbox = new Inbox(host.rooms, loaded.firstMessage(), loaded.messages());
    this.savedHandled = loaded.firstMessage();
    this.submittedNanos = platform.nanoTime();
    this.statistics = new RunStatistics(host.id, rewinds, submittedNanos);
  }

  public long id() {
    return host.id;
  }

  public long rewinds() {
    return rewinds;
  }

  public Platform platform() {
    return platform;
  }

  /** Throws if the server has given this run up, so that code which is stuck in a loop may end. */
  public void checkLive() {
    if (discarded) {
      throw new IllegalStateException("Room " + host.id + " has gone on without this tick.");
    }
  }

  /** Copies a task, which the checkpoint after this tick stores. */
  public void commit(Task task) {
    byte[] bytes = write(task);
    if (unsavedTasks.size() == StoredQueue.MAX_ITEMS
        || unsavedTaskBytes + bytes.length > StoredQueue.MAX_BYTES) {
      throw tooManyTasks();
    }
    unsavedTasks.add(bytes);
    unsavedTaskBytes += bytes.length;
  }

  static IllegalStateException tooManyTasks() {
    return new IllegalStateException(
        "A room may have %d tasks waiting, of %d bytes in all. Commit less often, and look for a task that keeps asking for a retry."
            .formatted(StoredQueue.MAX_ITEMS, StoredQueue.MAX_BYTES));
  }

  /** Makes this tick the room's last. */
  public void close() {
    closing = true;
  }

  /** Starts a new stream of packets to a player. Returns null if they have no link to this room. */
  public @Nullable Attachment attach(String player, Welcome welcome) {
    RoomLink link = host.rooms.links.find(player);
    return link == null ? null : link.attach(this, welcome);
  }

  /**
   * Runs the tick that is due. Returns the period until the next in nanoseconds, or 0 if none
   * follows.
   */
  long tick(long latenessNanos) {
    if (discarded) {
      return 0;
    }
    long startNanos = platform.nanoTime();
    RoomState.Running room = running != null ? running : start();
    if (host.rooms.isStopping()) {
      // The rest of a stop may take seconds, for which another node can already run the room.
      save(
          host.rooms.placement.hasOtherNodes()
              ? SaveCheckpoint.Next.MOVES
              : SaveCheckpoint.Next.RESTS);
      return 0;
    } else if (leaving || inbox.needsNewerBuild()) {
      save(SaveCheckpoint.Next.MOVES);
      return 0;
    } else if (awaitsFollowers(startNanos)) {
      return LOOK_FOR_FOLLOWERS_NANOS;
    }
    if (replaced != null) {
      room.takeOver(replaced);
      replaced = null;
    }
    long periodNanos = TimeUnit.SECONDS.toNanos(1) / room.ticksPerSecond();
    originNanos = dueNanos - ++ticks * periodNanos;
    room.tick(inbox.take(reader));
    if (closing) {
      save(SaveCheckpoint.Next.ENDS);
      return 0;
    }
    if (!saving
        && (!unsavedTasks.isEmpty()
            || inbox.handled() - savedHandled >= Inbox.MESSAGES_PER_TICK
            || startNanos - submittedNanos >= host.rooms.checkpointNanos)) {
      save(SaveCheckpoint.Next.GOES_ON);
    }
    statistics.ticked(room, startNanos, platform.nanoTime(), latenessNanos);
    return periodNanos;
  }

  private boolean awaitsFollowers(long nowNanos) {
    // No checkpoint has been submitted yet, so that time is still the load's.
    if (!followers.isEmpty()) {
      followers =
          nowNanos - submittedNanos >= WAIT_FOR_FOLLOWERS_NANOS
              ? List.of()
              : followers.stream().filter(player -> !host.rooms.links.isIn(player, id())).toList();
    }
    return !followers.isEmpty();
  }

  private RoomState.Running start() {
    state = (RoomState) read(requireNonNull(stored));
    stored = null;
    running = state.start(this);
    return running;
  }

  /**
   * Copies the room into another build's classes, and returns what makes the copy the room. Ticks
   * must be held until that has run.
   */
  Runnable copyInto(Serializer next) {
    RoomState original = state;
    if (original == null || discarded) {
      return () -> {};
    }
    List.copyOf(unsavedTasks).forEach(task -> next.read(task, NO_TRANSACTION));
    var copy = (RoomState) next.read(write(original), NO_TRANSACTION).root();
    RoomState.Running started = copy.start(this);
    return () -> {
      replaced = replaced != null ? replaced : running;
      state = copy;
      running = started;
    };
  }

  private void save(SaveCheckpoint.Next next) {
    byte[] bytes = write(requireNonNull(state));
    saving = true;
    host.save(this, new SaveCheckpoint.Contents(bytes, unsavedTasks, inbox.handled(), next));
    unsavedTasks = new ArrayList<>();
    unsavedTaskBytes = 0;
    savedHandled = inbox.handled();
    submittedNanos = platform.nanoTime();
  }

  private byte[] write(Object root) {
    return serializing(() -> host.rooms.parts.serializer().get().write(root, NO_TRANSACTION));
  }

  private Object read(byte[] bytes) {
    return serializing(
        () -> host.rooms.parts.serializer().get().read(bytes, NO_TRANSACTION).root());
  }

  private <T> T serializing(Supplier<T> work) {
    serializing = true;
    try {
      return work.get();
    } finally {
      serializing = false;
    }
  }

  /** The serializer asks the store about each class that is new to it, and waits for the answer. */
  boolean mayBeWaitingForStore() {
    return serializing;
  }

  /** A checkpoint is durable. Only effects call this. */
  void saved(SaveCheckpoint.Next next) {
    statistics.saved(platform.nanoTime());
    saving = false;
    if (next != SaveCheckpoint.Next.GOES_ON) {
      host.finished(this);
    }
  }

  /** Null before the first tick. Only the thread that has the run may ask. */
  @Nullable RoomState state() {
    return state;
  }

  void discard() {
    discarded = true;
  }

  boolean isDiscarded() {
    return discarded;
  }
}
