package io.sgs.launcher;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedReference;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.world.ParsedRecord;
import io.sgs.engine.world.ProblemCounts;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;

/**
 * Marks the objects that a world's names, tasks, jobs, sessions and channels lead to. The marks and
 * the objects still to be followed are kept off the heap.
 */
final class Reachability {
  private final StoredWorld world;
  private final Progress progress;
  private final ProblemCounts dangling;
  private final MappedLongArray existing;
  private final MappedLongArray reached;
  private final MappedLongArray stack;
  private long stackSize;

  private Reachability(
      StoredWorld world,
      Progress progress,
      ProblemCounts dangling,
      MappedLongArray existing,
      MappedLongArray reached,
      MappedLongArray stack) {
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
      MappedLongArray existing,
      ProblemCounts dangling,
      ProblemCounts unreachable,
      Progress progress)
      throws IOException {
    try (var reached = new MappedLongArray();
        var stack = new MappedLongArray()) {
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
    ParsedRecord parsed;
    try {
      parsed = world.parse(stored);
    } catch (IOException reportedAsDamage) {
      return;
    }
    reach(parsed.optionalReference());
    boolean whole = true;
    for (long id : parsed.references()) {
      whole &= reach(id);
    }
    if (!whole) {
      Key key = stored.key();
      String holder =
          key.space() == Space.OBJECT
              ? world.className(requireNonNull(stored.bytes()))
              : ParsedRecord.kindOf(key.space());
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
