package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.rooms.RoomMessage;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A room as the world knows it. Keep one in a managed object or a task, and use it inside
 * transactions. What a transaction does here is stored with it, and reaches the room once, in
 * commit order, at the start of a tick.
 */
public final class RoomHandle implements Serializable {
  private static final long serialVersionUID = 1;

  private final long id;

  RoomHandle(long id) {
    this.id = id;
  }

  /** No other room of this world has had this id, or will. Clients know the room by it. */
  public long id() {
    return id;
  }

  /**
   * False once the room has been asked to close, or has closed itself. Its players keep their seats
   * until its last checkpoint, and it is gone when its {@link RoomListener} is called.
   */
  public boolean isOpen() {
    return Rooms.store().isOpen(id);
  }

  /**
   * Gives a player a seat, whether they are online or not. A player has one seat at a time, so this
   * takes them out of any other room. One who plays here already keeps their seat.
   *
   * @throws IllegalStateException if the room is not open, has 10,000 seats, or has too many
   *     messages waiting
   */
  public void seat(String player) {
    join(player, false, null);
  }

  /**
   * As {@link #seat(String)}, with something for {@link Seat#details}, such as a team or a loadout.
   * {@link Room#joined} sees each of these once, so a player who is here already leaves and joins
   * again.
   */
  public void seat(String player, Serializable details) {
    join(player, false, requireNonNull(details, "details"));
  }

  /**
   * As {@link #seat(String)}, for a spectator. A player who changes roles leaves and joins again.
   */
  public void spectate(String player) {
    join(player, true, null);
  }

  private void join(String player, boolean spectator, @Nullable Serializable details) {
    Rooms.store()
        .seat(id, new RoomMessage.Join(requireNonNull(player, "player"), spectator, details));
  }

  /** Takes a seat away. Returns false if the player has none here. */
  public boolean unseat(String player) {
    return Rooms.store().remove(id, requireNonNull(player, "player"));
  }

  /** The names of those who play here, sorted. */
  public List<String> players() {
    return Rooms.store().players(id, false);
  }

  /** The names of those who watch here, sorted. */
  public List<String> spectators() {
    return Rooms.store().players(id, true);
  }

  /**
   * Sends a copy of a message to {@link Room#received}. If the room closes before handling it, the
   * message is in {@link ClosedRoom#unhandledMessages}. A room is not gone until its last task has
   * run, so a task can always answer.
   *
   * @throws IllegalStateException if the room is gone, or has 10,000 messages or 8 MiB of them
   *     waiting
   */
  public void send(Serializable message) {
    Rooms.store().send(id, requireNonNull(message, "message"));
  }

  /** Asks the room to close, after its earlier messages. This does nothing unless it is open. */
  public void close() {
    Rooms.store().close(id);
  }

  /**
   * Sets who is told when the room has closed, in place of any earlier listener.
   *
   * @throws IllegalStateException if the room is gone
   */
  public void setListener(RoomListener listener) {
    Rooms.store().setEnding(id, new ListenerCall(requireNonNull(listener, "listener")));
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof RoomHandle other && id == other.id;
  }

  /** Stored hash tables depend on this value, so it never changes. */
  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return "room " + id;
  }
}
