package io.sgs.engine.inspect;

import com.google.common.base.Throwables;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Compatibility.DeclaredField;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.io.IOException;
import java.util.function.Predicate;

/**
 * All that is wrong with a world, and with a build of the game for that world.
 *
 * @param damaged records that cannot be parsed
 * @param unreadable what keeps the build from loading objects
 * @param unsendable what keeps the build from sending entries of mirrored maps
 * @param zeroedFields added fields that load as zero, though a new object would have a value
 * @param droppedFields fields whose values the build would discard
 * @param unproven classes that fit in shape, but whose hooks need a running server
 * @param dangling who refers to a removed object
 * @param unreachable classes of objects that nothing leads to
 */
public record WorldCheck(
    Tally damaged,
    Tally unreadable,
    Tally unsendable,
    Tally zeroedFields,
    Tally droppedFields,
    Tally unproven,
    Tally dangling,
    Tally unreachable) {

  /**
   * The store must not change meanwhile.
   *
   * @param missesInitializer whether a field gets a value in a new object, but not in a loaded one
   */
  public static WorldCheck of(
      StoredWorld world,
      Compatibility build,
      Predicate<DeclaredField> missesInitializer,
      Progress progress)
      throws IOException {
    var check =
        new WorldCheck(
            new Tally(),
            new Tally(),
            new Tally(),
            new Tally(),
            new Tally(),
            new Tally(),
            new Tally(),
            new Tally());
    try (var existing = new ScratchLongs()) {
      progress.begin("Loading records");
      world.forEach(
          progress,
          stored -> {
            if (stored.key().space() == Space.OBJECT) {
              existing.setBit(stored.key().number());
            }
            check.examine(world, build, missesInitializer, stored);
          });
      Reachability.trace(world, existing, check.dangling, check.unreachable, progress);
    }
    return check;
  }

  /** The other findings are within the rules, though they may be mistakes. */
  public boolean passes() {
    return damaged.isEmpty() && unreadable.isEmpty() && unsendable.isEmpty();
  }

  private void examine(
      StoredWorld world,
      Compatibility build,
      Predicate<DeclaredField> missesInitializer,
      Version stored) {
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
      RuntimeException failure = findings.faults().isEmpty() ? build.loadFailure(object) : null;
      if (failure != null && Compatibility.neededTransaction(failure)) {
        unproven.add(object.className(), key);
      } else if (failure != null) {
        unreadable.add(
            "Loading a %s fails: %s"
                .formatted(object.className(), Throwables.getRootCause(failure)),
            key);
      } else if (findings.faults().isEmpty()) {
        new MirroredEntries(world, build, unsendable).examine(object, key);
      }
    } catch (IOException failure) {
      damaged.add("Cannot be parsed: " + failure.getMessage(), key);
    }
  }
}
