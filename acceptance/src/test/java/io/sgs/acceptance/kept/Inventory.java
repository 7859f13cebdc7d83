package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Longs;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.postgres.PostgresSnapshot;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.world.StoredWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a world holds at one moment.
 *
 * @param classes those with an instance, at any depth in an object
 * @param forms the class of each object, and the first byte of its serialized form
 */
record Inventory(Set<Space> spaces, Set<String> classes, Set<String> forms) {
  private static final int ALL = 100_000;

  /** Reads a running server's world until it meets a condition of which nothing else tells. */
  static Inventory await(Path settings, String what, Predicate<Inventory> condition)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    Inventory found = of(settings);
    while (!condition.test(found)) {
      assertThat(deadline - System.nanoTime()).as("time for %s in %s", what, found).isPositive();
      Thread.sleep(200);
      found = of(settings);
    }
    return found;
  }

  /** Whether the world has an instance of each of these classes, named without a package. */
  boolean hasAll(String... names) {
    return Stream.of(names).allMatch(this::has);
  }

  boolean hasNone(String... names) {
    return Stream.of(names).noneMatch(this::has);
  }

  private boolean has(String name) {
    return classes.stream().anyMatch(each -> each.endsWith("." + name));
  }

  /** The store format of a data folder. */
  static long formatOf(Path settings) throws IOException {
    try (Store store = open(Config.load(settings, new Properties()))) {
      return Longs.fromByteArray(store.read(Key.named(Space.META, "format")).bytes());
    }
  }

  static Inventory of(Path settings) throws IOException {
    try (Store store = open(Config.load(settings, new Properties()))) {
      var spaces = EnumSet.allOf(Space.class);
      spaces.removeIf(space -> store.scan(KeyRange.all(space), 1).isEmpty());
      var world = new StoredWorld(store);
      var objects = new ArrayList<Decoded>();
      var forms = new HashSet<String>();
      for (Version object : store.scan(KeyRange.all(Space.OBJECT), ALL)) {
        Decoded decoded = world.parse(object).serialized();
        if (decoded != null) {
          objects.add(decoded);
          forms.add(decoded.className() + " " + object.bytes()[0]);
        }
      }
      return new Inventory(spaces, classesIn(objects, store), forms);
    }
  }

  private static Set<String> classesIn(List<Decoded> objects, Store store) {
    var names = new HashSet<String>();
    for (Version description : store.scan(KeyRange.all(Space.CLASS), ALL)) {
      var id = new BitSet();
      id.set((int) description.key().number());
      if (objects.stream().anyMatch(object -> object.mentions(id))) {
        names.add(ByteStreams.newDataInput(description.bytes(), 1).readUTF());
      }
    }
    return names;
  }

  private static Store open(Config config) {
    return config.get(Settings.CLUSTER_URL).isEmpty()
        ? RocksStore.openReadOnly(
            new RocksStore.Options(config.get(Settings.APP_ROOT), false, 1 << 20, 64))
        : PostgresSnapshot.open(config);
  }
}
