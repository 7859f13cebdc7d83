package io.sgs.rooms;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A thing in a room that clients see. They are sent its {@link Synced} fields, and know its class
 * by its simple name.
 *
 * <p>Synced numbers named {@code x} and {@code y}, and {@code z} if there is one, are its position.
 * They go to everyone who sees it. An entity without them is within every seat's view.
 */
public abstract class Entity implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where an entity is in its life. Stored. */
  enum Life {
    NEW,
    ADDED,
    REMOVED
  }

  int id;
  Life life = Life.NEW;
  private @Nullable Seat owner;
  private int team;

  // These last for one tick.
  transient boolean teleported;
  transient @Nullable EventList events;

  /** For subclasses. */
  protected Entity() {}

  /** Names the entity within its room, for inputs and events. It is 0 until the entity is added. */
  public final int id() {
    return id;
  }

  /** The seat that is sent all its fields, and whose client may predict it. */
  public final @Nullable Seat owner() {
    return owner;
  }

  /** Gives it to another seat, or to none. */
  public final void setOwner(@Nullable Seat seat) {
    owner = seat;
  }

  /** The team that was set, or else its owner's. 0 means none. */
  public final int team() {
    return team != 0 || owner == null ? team : owner.team();
  }

  /** Sets which seats are sent its team's fields. */
  public final void setTeam(int newTeam) {
    team = newTeam;
  }

  /**
   * Says that it did not travel to where it is now, so that clients do not show it gliding there.
   */
  public final void teleported() {
    teleported = true;
  }

  /**
   * Takes it out of the room for good. This is allowed in a loop over its set, and more than once.
   */
  public final void remove() {
    life = Life.REMOVED;
  }

  /** Whether it has been removed, which matters to whatever still refers to it. */
  public final boolean isRemoved() {
    return life == Life.REMOVED;
  }
}
