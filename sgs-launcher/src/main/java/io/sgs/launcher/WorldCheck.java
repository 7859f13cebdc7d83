package io.sgs.launcher;

import com.google.common.base.Throwables;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Compatibility.DeclaredField;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.world.MirroredEntries;
import io.sgs.engine.world.ProblemCounts;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;
import java.util.function.Predicate;

/** Finds all that is wrong with a world, and with a build of the game for that world. */
final class WorldCheck {
  /** Records that cannot be parsed. */
  final ProblemCounts damaged = new ProblemCounts();

  /** Reasons why the build cannot load objects. */
  final ProblemCounts unreadable = new ProblemCounts();

  /** Reasons why the build cannot send entries of mirrored maps. */
  final ProblemCounts unsendable = new ProblemCounts();

  /** Added fields that load as zero, though a new object would have a value. */
  final ProblemCounts zeroedFields = new ProblemCounts();

  /** Fields whose values the build would discard. */
  final ProblemCounts droppedFields = new ProblemCounts();

  /** Classes that fit in shape, but whose hooks need a running server. */
  final ProblemCounts unproven = new ProblemCounts();

  /** Classes and kinds of record that refer to a removed object. */
  final ProblemCounts dangling = new ProblemCounts();

  /** Classes of objects that nothing leads to. */
  final ProblemCounts unreachable = new ProblemCounts();

  private final StoredWorld world;
  private final Compatibility build;
  private final Predicate<DeclaredField> missesInitializer;
  private final MirroredEntries mirroredEntries;

  private WorldCheck(
      StoredWorld world, Compatibility build, Predicate<DeclaredField> missesInitializer) {
    this.world = world;
    this.build = build;
    this.missesInitializer = missesInitializer;
    mirroredEntries = new MirroredEntries(world, build, unsendable);
  }

  /**
   * Checks every record. The store must not change meanwhile.
   *
   * @param missesInitializer whether a field gets a value in a new object, but not in a loaded one
   */
  static WorldCheck of(
      StoredWorld world,
      Compatibility build,
      Predicate<DeclaredField> missesInitializer,
      Progress progress)
      throws IOException {
    var check = new WorldCheck(world, build, missesInitializer);
    try (var existing = new MappedLongArray()) {
      progress.begin("Loading records");
      world.forEach(
          progress,
          stored -> {
            if (stored.key().space() == Space.OBJECT) {
              existing.setBit(stored.key().number());
            }
            check.examine(stored);
          });
      Reachability.trace(world, existing, check.dangling, check.unreachable, progress);
    }
    return check;
  }

  /** Whether the check found no error. Its other findings are legal, though maybe mistakes. */
  boolean passes() {
    return damaged.isEmpty() && unreadable.isEmpty() && unsendable.isEmpty();
  }

  private void examine(Version stored) {
    Key key = stored.key();
    try {
      Decoded object = world.parse(stored).serialized();
      if (object == null) {
        return;
      }
      Compatibility.Findings findings = build.examine(object);
      findings.faults().forEach(fault -> unreadable.add(fault, key));
      findings.droppedFields().forEach(field -> droppedFields.add(field, key));
      findings.addedFields().stream()
          .filter(missesInitializer)
          .forEach(field -> zeroedFields.add(field.owner().getName() + "." + field.name(), key));
      if (findings.faults().isEmpty()) {
        load(object, key);
      }
    } catch (IOException failure) {
      damaged.add("Cannot be parsed: " + failure.getMessage(), key);
    }
  }

  private void load(Decoded object, Key key) {
    try {
      Object loaded = build.load(object);
      mirroredEntries.examine(object, () -> loaded, key);
    } catch (EngineFailure ofTheStore) {
      throw ofTheStore;
    } catch (RuntimeException failure) {
      if (Compatibility.neededTransaction(failure)) {
        unproven.add(object.className(), key);
      } else {
        unreadable.add(
            "Loading a %s fails: %s"
                .formatted(object.className(), Throwables.getRootCause(failure)),
            key);
      }
    }
  }
}
