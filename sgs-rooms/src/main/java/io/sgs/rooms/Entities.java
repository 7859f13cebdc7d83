package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A room's entities of one class, in the order added. {@link Room#entities} makes one.
 *
 * <p>A loop over it may add and remove entities. It passes over those that have been removed, and
 * does not reach those that were added after it began.
 */
public final class Entities<E extends Entity> implements Iterable<E>, Serializable {
  private static final long serialVersionUID = 1;

  /** A removed entity stays here, and keeps its index, until the end of the tick. */
  final ArrayList<E> members = new ArrayList<>();

  private final Room<?> room;

  Entities(Room<?> room) {
    this.room = room;
  }

  /**
   * Adds an entity, and returns it.
   *
   * @throws IllegalArgumentException if it has been added before
   * @throws IllegalStateException if the room has 65,000 entities
   */
  public E add(E entity) {
    if (entity.life != Entity.Life.NEW) {
      throw new IllegalArgumentException("An entity can be added only once. Make a new one.");
    }
    entity.id = room.ids.take();
    entity.life = Entity.Life.ADDED;
    members.add(entity);
    return entity;
  }

  /** As {@link #add(Entity)}, for an entity that a seat owns. */
  public E add(E entity, Seat owner) {
    add(entity).setOwner(requireNonNull(owner, "owner"));
    return entity;
  }

  /** Returns null if none of these has that id. An id from an input may be anything. */
  public @Nullable E withId(int id) {
    return first(entity -> entity.id == id);
  }

  /** Returns the first of these that a seat owns, or null. */
  public @Nullable E ownedBy(Seat seat) {
    return first(entity -> entity.owner() == seat);
  }

  private @Nullable E first(Predicate<E> test) {
    for (E entity : this) {
      if (test.test(entity)) {
        return entity;
      }
    }
    return null;
  }

  /** Counts them. */
  public int size() {
    int size = 0;
    for (int i = 0; i < members.size(); i++) {
      size += members.get(i).isRemoved() ? 0 : 1;
    }
    return size;
  }

  /** The entities that a loop would reach. */
  public Stream<E> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  @Override
  public Iterator<E> iterator() {
    if (room.running != null) {
      room.running.checkLive();
    }
    return new Iterator<>() {
      private final int end = members.size();
      private int next;

      @Override
      public boolean hasNext() {
        while (next < end && members.get(next).isRemoved()) {
          next++;
        }
        return next < end;
      }

      @Override
      public E next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return members.get(next++);
      }
    };
  }
}
