package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.engine.config.NodeLabels;
import io.sgs.engine.rooms.RoomStore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens and finds rooms. Use it inside transactions. */
public final class Rooms {
  private Rooms() {}

  /**
   * Stores a copy of a room, which starts to tick once the transaction commits. It stays open,
   * through restarts and with or without players, until the game closes it. In a cluster it runs on
   * the node whose rooms take the least of its capacity.
   *
   * @throws RoomRefusedException if the server is full, or in a cluster if every node is
   * @throws IllegalArgumentException if the room's class has something that cannot be sent
   */
  public static RoomHandle open(Room<?> room) {
    return open(null, null, room);
  }

  /**
   * As {@link #open(Room)}, on a node that has a label in {@code sgs.cluster.labels}, such as its
   * region. A lone server ignores the label. A room whose node stops goes to another with the
   * label, or if none of those has capacity, to any.
   *
   * @throws RoomRefusedException if no serving node has the label, or all that have it are full
   * @throws IllegalArgumentException if no node could have such a label
   */
  public static RoomHandle open(Room<?> room, String label) {
    return open(null, NodeLabels.checked(label), room);
  }

  /**
   * Returns the open room that has a name, and if there is none, opens one as {@link #open} does.
   * The name is free again once the room closes.
   */
  public static RoomHandle named(String name, Supplier<? extends Room<?>> ifNone) {
    RoomHandle found = find(name);
    return found != null ? found : open(name, null, ifNone.get());
  }

  /**
   * As {@link #named(String, Supplier)}, but a new room is opened by {@link #open(Room, String)}.
   */
  public static RoomHandle named(String name, Supplier<? extends Room<?>> ifNone, String label) {
    NodeLabels.checked(label);
    RoomHandle found = find(name);
    return found != null ? found : open(name, label, ifNone.get());
  }

  private static RoomHandle open(@Nullable String name, @Nullable String label, Room<?> room) {
    RoomType.of(room.getClass());
    return new RoomHandle(
        store().open(name, label, new SavedRoom(room), RoomRefusedException::new));
  }

  /** Returns the open room that has a name, or null. */
  public static @Nullable RoomHandle find(String name) {
    return handleOrNull(store().named(requireNonNull(name, "name")));
  }

  /** Returns the room in which a player or a spectator has a seat, or null. */
  public static @Nullable RoomHandle roomOf(String player) {
    return handleOrNull(store().roomOf(requireNonNull(player, "player")));
  }

  /** Takes a player's seat away, in whichever room it is. Returns false if they have none. */
  public static boolean unseat(String player) {
    RoomHandle room = roomOf(player);
    return room != null && room.unseat(player);
  }

  /** Returns the open room that has an id, or null. An id from a client may be anything. */
  public static @Nullable RoomHandle withId(long id) {
    return store().isOpen(id) ? new RoomHandle(id) : null;
  }

  private static @Nullable RoomHandle handleOrNull(long id) {
    return id == RoomStore.NO_ROOM ? null : new RoomHandle(id);
  }

  static RoomStore store() {
    return AppContext.getManager(RoomStore.class);
  }
}
