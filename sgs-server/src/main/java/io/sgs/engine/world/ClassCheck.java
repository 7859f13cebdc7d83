package io.sgs.engine.world;

import com.google.common.hash.Hashing;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Finds the stored objects that a build cannot load, at a cost that seldom depends on their number.
 *
 * <p>Comparing the catalog with the build gives <em>doubts</em>, such as a missing class. The
 * catalog never forgets a class, so only a scan tells whether a doubt concerns any object. Doubts
 * that a scan has cleared are stored, and stay cleared, since a build cannot write what it doubts.
 * Each boot keeps only those that it shares, so going back to a build that can write the class
 * brings the scan back.
 *
 * <p>A scan may also find instances, but only in places that the build <em>skips</em>, such as a
 * dropped field. Its outcome then holds only while all those places are still skipped.
 */
final class ClassCheck {
  static final Key KEY = Key.named(Space.UPGRADE, "classes");

  /**
   * The doubts that a scan has cleared, and the skips that this depends on. The stored form is the
   * number of doubts, and then the eight-byte hashes of both sets.
   */
  record Cleared(Set<Long> doubts, Set<Long> skips) {
    static Cleared decode(byte @Nullable [] bytes) {
      var cleared = new Cleared(new TreeSet<>(), new TreeSet<>());
      if (bytes != null) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        for (int doubts = in.getInt(); in.hasRemaining(); doubts--) {
          (doubts > 0 ? cleared.doubts : cleared.skips).add(in.getLong());
        }
      }
      return cleared;
    }

    byte @Nullable [] encode() {
      var out = ByteBuffer.allocate(Integer.BYTES + Long.BYTES * (doubts.size() + skips.size()));
      out.putInt(doubts.size());
      doubts.forEach(out::putLong);
      skips.forEach(out::putLong);
      return doubts.isEmpty() ? null : out.array();
    }
  }

  private static final Logger log = QueuedLogger.of(ClassCheck.class);

  private final StoredWorld world;
  private final Compatibility build;
  private final BitSet doubted = new BitSet();
  private final ProblemCounts faults = new ProblemCounts();
  private final Set<Long> doubts = new TreeSet<>();
  private final Set<Long> skips = new TreeSet<>();

  /** The skips on which the outcome of an earlier scan depends, if that stands in for a new one. */
  private Set<Long> earlierSkips = Set.of();

  private int nextId = 1;
  private boolean foundInstances;
  private boolean foundGrownRecord;

  ClassCheck(StoredWorld world, Compatibility build) {
    this.world = world;
    this.build = build;
  }

  /**
   * Checks the build against all that is stored.
   *
   * @param meanwhile is run between the records of a scan
   */
  void run(Cleared before, Progress progress, Runnable meanwhile) throws IOException {
    compareNewDescriptions();
    if (doubts.isEmpty()
        || (before.doubts().containsAll(doubts) && skips.containsAll(before.skips()))) {
      earlierSkips = before.skips();
      return;
    }
    log.info("Stored classes are missing or have changed. Looking for objects that need them.");
    progress.begin("Checking records");
    world.forEach(
        progress,
        stored -> {
          examine(stored);
          meanwhile.run();
        });
  }

  /** Checks the build against records that were stored after {@link #run} began. */
  void examineAll(List<Version> written) throws IOException {
    compareNewDescriptions();
    for (Version stored : doubted.isEmpty() ? List.<Version>of() : written) {
      if (stored.isPresent()) {
        examine(stored);
      }
    }
  }

  private void compareNewDescriptions() throws IOException {
    for (; world.description(nextId) != null; nextId++) {
      foundGrownRecord |= build.gainsComponent(nextId);
      for (String doubt : build.doubts(nextId)) {
        doubted.set(nextId);
        doubts.add(hash(nextId, doubt));
      }
      for (String skip : build.skips(nextId)) {
        skips.add(hash(nextId, skip));
      }
    }
  }

  /**
   * Returns what should be stored for the next boot.
   *
   * @throws UpgradeException with the list, if some object cannot be loaded
   */
  Cleared outcome() {
    if (!faults.isEmpty()) {
      throw new UpgradeException(
          "This build cannot read all that is stored, and has changed nothing. %s. Undo those changes, or declare renames in sgs.app.upgrades."
              .formatted(String.join(". ", faults.lines())),
          null);
    }
    return new Cleared(doubts, foundInstances ? skips : earlierSkips);
  }

  /** Whether {@link #run} met a record that has gained a component since it was stored. */
  boolean foundGrownRecord() {
    return foundGrownRecord;
  }

  private void examine(Version stored) throws IOException {
    Decoded object;
    try {
      object = world.parse(stored).serialized();
    } catch (IOException damaged) {
      return; // No build could read a damaged record, so it is no reason to refuse this build.
    }
    if (object != null && object.mentions(doubted)) {
      foundInstances = true;
      build.examine(object).faults().forEach(fault -> faults.add(fault, stored.key()));
    }
  }

  private static long hash(int classId, String text) {
    return Hashing.sha256().hashUnencodedChars(classId + " " + text).asLong();
  }
}
