package io.sgs.engine.inspect;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedReference;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.io.IOException;

/**
 * Marks the objects that a world's names, tasks, jobs, sessions and channels lead to. The marks and
 * the objects still to be followed are kept off the heap.
 */
final class Reachability {
  private final StoredWorld world;
  private final Progress progress;
  private final Tally dangling;
  private final ScratchLongs existing;
  private final ScratchLongs reached;
  private final ScratchLongs stack;
  private long stackSize;

  private Reachability(
      StoredWorld world,
      Progress progress,
      Tally dangling,
      ScratchLongs existing,
      ScratchLongs reached,
      ScratchLongs stack) {
    this.world = world;
    this.progress = progress;
    this.dangling = dangling;
    this.existing = existing;
    this.reached = reached;
    this.stack = stack;
  }

  /**
   * Reports by class. A reference from an unreachable object cannot be followed, so it is left out.
   *
   * @param existing has a bit for each object's id
   */
  static void trace(
      StoredWorld world,
      ScratchLongs existing,
      Tally dangling,
      Tally unreachable,
      Progress progress)
      throws IOException {
    try (var reached = new ScratchLongs();
        var stack = new ScratchLongs()) {
      new Reachability(world, progress, dangling, existing, reached, stack).markAll();
      progress.begin("Looking for unreachable objects");
      world.forEach(
          Space.OBJECT,
          progress,
          stored -> {
            if (!reached.hasBit(stored.key().number())) {
              unreachable.add(world.className(requireNonNull(stored.bytes())), stored.key());
            }
          });
    }
  }

  private void markAll() throws IOException {
    progress.begin("Following references");
    for (Space space : Space.values()) {
      if (space != Space.OBJECT && space != Space.CLASS && space != Space.META) {
        world.forEach(space, progress, this::markFrom);
      }
    }
  }

  private void markFrom(Version root) throws IOException {
    follow(root);
    while (stackSize > 0) {
      follow(world.object(stack.get(--stackSize)));
      progress.advance(1);
    }
  }

  private void follow(Version stored) throws IOException {
    Entry entry;
    try {
      entry = world.parse(stored);
    } catch (IOException reportedAsDamage) {
      return;
    }
    reach(entry.mayOutlive);
    boolean whole = true;
    for (long id : entry.references) {
      whole &= reach(id);
    }
    if (!whole) {
      Key key = stored.key();
      String holder =
          key.space() == Space.OBJECT
              ? world.className(requireNonNull(stored.bytes()))
              : Entry.kindOf(key.space());
      // A lone reference is the box of a managed task, and removing that is a way to cancel it.
      if (!holder.equals(ManagedReference.class.getName())) {
        dangling.add(holder, key);
      }
    }
  }

  /** Returns whether the object exists. */
  private boolean reach(long id) throws IOException {
    boolean exists = existing.hasBit(id);
    if (exists && !reached.hasBit(id)) {
      reached.setBit(id);
      stack.set(stackSize++, id);
    }
    return exists;
  }
}
