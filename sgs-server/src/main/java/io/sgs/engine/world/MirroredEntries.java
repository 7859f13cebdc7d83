package io.sgs.engine.world;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds entries of mirrored maps that a build could not send, as when their record has gained a
 * component that may not be null. Each entry is really loaded, so a constructor's default counts.
 *
 * <p>The records layer is built on the engine, which therefore knows it only by its stored names.
 * Those never change. {@code io.sgs.records.StoredMap} describes the bindings.
 */
public final class MirroredEntries {
  private static final String ENTRY_CLASS = "io.sgs.records.StoredEntry";
  private static final String MAPS = "sgs.records/map/";
  private static final String ENTRIES = "sgs.records/entry/";

  private static final int MAX_KINDS = 256;
  private static final int SAMPLE_PER_KIND = 100;

  private final StoredWorld world;
  private final Compatibility build;
  private final ProblemCounts faults;

  public MirroredEntries(StoredWorld world, Compatibility build, ProblemCounts faults) {
    this.world = world;
    this.build = build;
    this.faults = faults;
  }

  /**
   * Examines the first entries of the first maps of each kind, at a cost that has a fixed limit.
   */
  void sample(Store store) {
    KeyRange rest = startingWith(MAPS);
    for (int kinds = 0; kinds < MAX_KINDS; kinds++) {
      List<Version> first = store.scan(rest, 1);
      if (first.isEmpty()) {
        return;
      }
      String name = first.get(0).key().name();
      int slash = name.indexOf('/', MAPS.length());
      if (slash < 0) {
        return; // A game without the records layer is free to bind such a name.
      }
      KeyRange kind = startingWith(name.substring(0, slash + 1));
      List<Version> maps = store.scan(kind, SAMPLE_PER_KIND);
      for (Version map : maps) {
        KeyRange entries = startingWith(ENTRIES + boundId(map) + "/:");
        store.scan(entries, SAMPLE_PER_KIND / maps.size()).forEach(this::examineBound);
      }
      rest = new KeyRange(kind.to(), rest.to());
    }
  }

  private void examineBound(Version binding) {
    Version stored = world.object(boundId(binding));
    try {
      // Another node may have removed the entry since the scan.
      Decoded object = stored.bytes() == null ? null : world.parse(stored).serialized();
      if (object != null) {
        examine(object, () -> build.load(object), stored.key());
      }
    } catch (IOException damaged) {
      faults.add("Cannot be parsed: " + damaged.getMessage(), stored.key());
    }
  }

  /**
   * Examines one stored object, if it is an entry of a mirrored map.
   *
   * @param loaded supplies the object as the build loads it
   */
  public void examine(Decoded object, Supplier<Object> loaded, Key key) {
    if (!object.className().equals(ENTRY_CLASS)) {
      return;
    }
    try {
      for (Object component : (Set<?>) ((Supplier<?>) loaded.get()).get()) {
        faults.add(
            component
                + " is null in stored entries. Mark it @Nullable, or give it a default in the record's constructor",
            key);
      }
    } catch (EngineFailure ofTheStore) {
      throw ofTheStore;
    } catch (RuntimeException | LinkageError failure) {
      if (!Compatibility.neededTransaction(failure)) {
        faults.add("Reading an entry fails: " + Throwables.getRootCause(failure), key);
      }
    }
  }

  private static long boundId(Version binding) {
    return Longs.fromByteArray(requireNonNull(binding.bytes()));
  }

  /** The prefix must end in an ASCII character. */
  private static KeyRange startingWith(String prefix) {
    int last = prefix.length() - 1;
    String end = prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
    return new KeyRange(Key.named(Space.BINDING, prefix), Key.named(Space.BINDING, end));
  }
}
