package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Task;
import io.sgs.wire.rooms.Packets;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A match, or any other part of a game that changes many times a second. It is plain Java in
 * memory: one thread runs it at a time, and none of its code is retried.
 *
 * <pre>{@code
 * final class Arena extends Room<Arena.Input> {
 *   record Input(@Range(min = -1, max = 1) float dx, @Range(min = -1, max = 1) float dy) {}
 *
 *   static final class Fighter extends Entity {
 *     @Synced(step = 0.01) float x, y;
 *   }
 *
 *   private final Entities<Fighter> fighters = entities(Fighter.class);
 *
 *   @Override protected void joined(Seat seat) {
 *     seat.follow(fighters.add(new Fighter(), seat), 30);
 *   }
 *
 *   @Override protected void tick(Tick tick) {
 *     for (Fighter fighter : fighters) {
 *       Input input = inputOf(fighter.owner());
 *       if (input != null) {
 *         fighter.x += input.dx() * 5 * tick.seconds();
 *         fighter.y += input.dy() * 5 * tick.seconds();
 *       }
 *     }
 *   }
 * }
 * }</pre>
 *
 * <p>A room cannot use the managers. It changes the world through {@link #commit}, and hears from
 * it in {@link #received}. Both take effect exactly once, through any crash.
 *
 * <p>The room and all that it refers to are serialized for each checkpoint. After a crash, or an
 * exception from any of its callbacks, it goes on from the last one. Its own fields may be {@link
 * Synced}, as for a score. The constructor runs in the transaction that opens the room, and may add
 * entities; the methods that need a running room throw {@code IllegalStateException} there.
 *
 * @param <I> what a player sends for each tick: a record of booleans, numbers and enums
 */
public abstract class Room<I extends Record> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int USUAL_TICKS_PER_SECOND = 20;

  final int ticksPerSecond;
  final Map<String, Seat> seats = new LinkedHashMap<>();
  final EntityIds ids = new EntityIds();
  long tickNumber;
  transient @Nullable RunningRoom running;

  /** A room that ticks 20 times a second. */
  protected Room() {
    this(USUAL_TICKS_PER_SECOND);
  }

  /** A room that ticks from 1 to 60 times a second. */
  protected Room(int ticksPerSecond) {
    if (ticksPerSecond < 1 || ticksPerSecond > Packets.MAX_TICKS_PER_SECOND) {
      throw new IllegalArgumentException(
          "A room ticks from 1 to %d times a second, so not %d."
              .formatted(Packets.MAX_TICKS_PER_SECOND, ticksPerSecond));
    }
    this.ticksPerSecond = ticksPerSecond;
  }

  /** Moves the room on by one step. Clients are then sent what has changed. */
  protected abstract void tick(Tick tick);

  /** Called once in the room's life, at the start of its first tick. */
  protected void opened() {}

  /** The world has seated a player or a spectator, who need not be connected. */
  protected void joined(Seat seat) {}

  /** The world has taken a seat away. The entities that it still owns are removed after this. */
  protected void left(Seat seat) {}

  /** Takes a copy of what a transaction gave to {@link RoomHandle#send}, in commit order. */
  protected void received(Object message) {}

  /**
   * A task of this room has failed for good, and has changed nothing.
   *
   * @param task a copy as it was committed, or null if its class can no longer be loaded
   */
  protected void taskFailed(@Nullable Task task, String reason) {}

  /** The room's last tick is ending. This is its last chance to {@link #commit} anything. */
  protected void closing() {}

  /**
   * Whether a seat may see an entity that is within its view. What it may not see is never sent.
   * This is not asked for the entity that the seat follows, and must change nothing.
   */
  protected boolean canSee(Seat seat, Entity entity) {
    return true;
  }

  /**
   * Makes the set of one class of entity. Keep it in a field of the room whose type is {@code
   * Entities} of that class, which is how clients learn of the class.
   */
  protected final <E extends Entity> Entities<E> entities(Class<E> type) {
    RoomType.of(getClass()).checkHasEntities(type);
    return new Entities<>(this);
  }

  /** The players and spectators, in the order in which they joined. It is a read-only view. */
  protected final Collection<Seat> seats() {
    return Collections.unmodifiableCollection(seats.values());
  }

  /** Returns null if the player has no seat here. */
  protected final @Nullable Seat seatOf(String player) {
    return seats.get(player);
  }

  /**
   * The seat's input for this tick. Each input is used for exactly one tick, so it is null if none
   * has come in time, and for a spectator or a null seat.
   */
  @SuppressWarnings("unchecked") // The input was made from I.
  protected final @Nullable I inputOf(@Nullable Seat seat) {
    Viewer viewer = seat == null ? null : seat.viewer;
    return viewer == null ? null : (I) viewer.input();
  }

  /** The tick that is running, for the callbacks that are not given it. */
  protected final Tick currentTick() {
    return running().currentTick();
  }

  /**
   * Has the world run a copy of a task, as one transaction. The task is stored with the checkpoint
   * that follows this tick, so either both it and this tick survive a crash, or neither does. One
   * room's tasks run in the order committed.
   *
   * @throws IllegalStateException if 10,000 tasks, or 8 MiB of them, are waiting
   */
  protected final void commit(Task task) {
    running().commit(requireNonNull(task, "task"));
  }

  /** Sends an event to every seat. Its class must be listed in {@link Sends}. */
  protected final void send(Record event) {
    running().events.sendToAll(event);
  }

  /** As {@link #send(Record)}, to one seat. */
  protected final void sendTo(Seat seat, Record event) {
    running().events.sendTo(seat, event);
  }

  /**
   * As {@link #send(Record)}, to the seats that see an entity at the end of this tick, or would if
   * this tick had not removed it.
   */
  protected final void sendAbout(Entity entity, Record event) {
    running().events.sendAbout(entity, event);
  }

  /** Asks the world to take a seat away. {@link #left} follows a few ticks later. */
  protected final void dismiss(Seat seat) {
    commit(new Dismissal(handle(), seat.player()));
  }

  /** Makes this tick the room's last. */
  protected final void close() {
    running().close();
  }

  /** This room as the world knows it. Put it in a task that is to answer. */
  protected final RoomHandle handle() {
    return new RoomHandle(running().id());
  }

  private RunningRoom running() {
    if (running == null) {
      throw new IllegalStateException(
          "This copy of the room is not running. Do this in opened() and not in the constructor; a task reaches its room through a RoomHandle.");
    }
    running.checkLive();
    return running;
  }

  /** Stored. */
  private record Dismissal(RoomHandle room, String player) implements Task, Serializable {
    @Override
    public void run() {
      room.unseat(player);
    }
  }
}
