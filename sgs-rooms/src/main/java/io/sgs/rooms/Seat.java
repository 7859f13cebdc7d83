package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A player's place in a room. It belongs to the player and not to a connection, so it waits through
 * a drop, a resume or a fresh login, until the world takes it away. A new seat sees the whole room.
 */
public final class Seat implements Serializable {
  private static final long serialVersionUID = 1;

  private final String player;
  boolean spectator;
  @Nullable Serializable details;
  private int team;
  @Nullable Entity followed;
  double x;
  double y;
  double z;
  double radius = Double.POSITIVE_INFINITY;
  transient @Nullable Viewer viewer; // It is null while the player has no link.

  Seat(String player) {
    this.player = player;
  }

  /** The name of the player's sessions. */
  public String player() {
    return player;
  }

  /** Whether the seat only watches, and has no inputs. */
  public boolean isSpectator() {
    return spectator;
  }

  /** Whether the player has a link to the room in this tick. */
  public boolean isConnected() {
    return viewer != null;
  }

  /**
   * Returns a copy of what the world gave to {@link RoomHandle#seat(String, Serializable)}.
   *
   * @throws IllegalStateException if it gave nothing of this type
   */
  public <T> T details(Class<T> type) {
    if (!type.isInstance(details)) {
      throw new IllegalStateException(
          "%s was seated with no %s. Pass one to RoomHandle.seat."
              .formatted(player, type.getName()));
    }
    return type.cast(details);
  }

  /** 0 means none. */
  public int team() {
    return team;
  }

  /** Sets whose team fields the seat is sent, and the team of the entities that it owns. */
  public void setTeam(int newTeam) {
    team = newTeam;
  }

  /**
   * Limits the seat's view to a radius around an entity, which may be infinite. If the entity is
   * removed, the view stays where it was.
   */
  public void follow(Entity entity, double viewRadius) {
    setRadius(viewRadius);
    followed = requireNonNull(entity, "entity");
  }

  /** Limits the seat's view to a radius around a fixed place. */
  public void lookAt(Position center, double viewRadius) {
    setRadius(viewRadius);
    followed = null;
    x = center.x();
    y = center.y();
    z = center.z();
  }

  private void setRadius(double viewRadius) {
    if (!(viewRadius >= 0)) {
      throw new IllegalArgumentException(
          "A view's radius is " + viewRadius + ". Give one of 0 or more.");
    }
    radius = viewRadius;
  }

  /**
   * Returns where the player saw an entity when they gave their latest input, for judging a shot.
   * That is at most half a second ago. If the player has no link, it is where the entity is now.
   *
   * @throws IllegalArgumentException if the entity has no position
   */
  public Position sawAt(Entity entity) {
    Position seen = viewer == null ? null : viewer.sawAt(entity);
    if (seen != null) {
      return seen;
    }
    EntityType type = EntityType.of(entity.getClass());
    if (!type.hasPosition()) {
      throw new IllegalArgumentException(
          entity.getClass().getName() + " has no position. Give it synced numbers named x and y.");
    }
    return type.positionOf(entity);
  }

  @Override
  public String toString() {
    return "the seat of " + player;
  }
}
