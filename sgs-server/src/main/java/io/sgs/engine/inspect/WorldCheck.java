package io.sgs.engine.inspect;

import com.google.common.base.Throwables;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.io.IOException;

/**
 * All that is wrong with a world, and with a build of the game for that world.
 *
 * @param damaged records that cannot be parsed
 * @param unreadable what keeps the build from loading objects
 * @param droppedFields fields whose values the build would discard
 * @param unproven classes that fit in shape, but whose hooks need a running server
 * @param dangling who refers to a removed object
 * @param unreachable classes of objects that nothing leads to
 */
public record WorldCheck(
    Tally damaged,
    Tally unreadable,
    Tally droppedFields,
    Tally unproven,
    Tally dangling,
    Tally unreachable) {

  /** The store must not change meanwhile. */
  public static WorldCheck of(StoredWorld world, Compatibility build, Progress progress)
      throws IOException {
    var check =
        new WorldCheck(
            new Tally(), new Tally(), new Tally(), new Tally(), new Tally(), new Tally());
    try (var existing = new ScratchLongs()) {
      progress.begin("Loading records");
      world.forEach(
          progress,
          stored -> {
            if (stored.key().space() == Space.OBJECT) {
              existing.setBit(stored.key().number());
            }
            check.examine(world, build, stored);
          });
      Reachability.trace(world, existing, check.dangling, check.unreachable, progress);
    }
    return check;
  }

  /** The other findings are within the rules, though they may be mistakes. */
  public boolean passes() {
    return damaged.isEmpty() && unreadable.isEmpty();
  }

  private void examine(StoredWorld world, Compatibility build, Version stored) {
    Key key = stored.key();
    try {
      Decoded object = world.parse(stored).serialized();
      if (object == null) {
        return;
      }
      Compatibility.Findings findings = build.examine(object);
      findings.faults().forEach(fault -> unreadable.add(fault, key));
      findings.droppedFields().forEach(field -> droppedFields.add(field, key));
      RuntimeException failure = findings.faults().isEmpty() ? build.loadFailure(object) : null;
      if (failure != null && Compatibility.neededTransaction(failure)) {
        unproven.add(object.className(), key);
      } else if (failure != null) {
        unreadable.add(
            "Loading a %s fails: %s"
                .formatted(object.className(), Throwables.getRootCause(failure)),
            key);
      }
    } catch (IOException failure) {
      damaged.add("Cannot be parsed: " + failure.getMessage(), key);
    }
  }
}
