package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages each file of a world in each way. It must be named, or have made no difference. */
class DamageTest {
  private static final int PER_BOOT = 40;
  private static final int RECORDS = 3 * PER_BOOT;
  private static final int LOG_BLOCK_BYTES = 32 << 10;

  @TempDir Path folder;
  private int copies;

  private static byte[] value(int number) {
    byte[] bytes = new byte[2000];
    new Random(number).nextBytes(bytes);
    return bytes;
  }

  private static RocksStore open(Path root) {
    return RocksStore.open(new RocksStore.Options(root, false, 1 << 20, 64));
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> files = Files.list(root.resolve("world"))) {
      return files.sorted().toList();
    }
  }

  private Path copy(Path root) throws IOException {
    Path copy = folder.resolve("copy" + copies++);
    Files.createDirectories(copy.resolve("world"));
    for (Path file : files(root)) {
      Files.copy(file, copy.resolve(root.relativize(file)));
    }
    return copy;
  }

  /** Tables from earlier boots, and after a crash a log of several blocks too. */
  private Path world(boolean crashed) throws IOException {
    Path root = folder.resolve("original");
    for (int from = 0; from < RECORDS; from += PER_BOOT) {
      try (RocksStore store = open(root)) {
        for (int i = from; i < from + PER_BOOT; i++) {
          var record = new Version(Key.of(Space.OBJECT, i), value(i));
          store.database().write(RocksBatch.encode(List.of(record)));
        }
        if (crashed && from + PER_BOOT == RECORDS) {
          return copy(root);
        }
      }
    }
    return root;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void damageIsNamedOrHarmless(boolean crashed) throws IOException {
    Path root = world(crashed);
    var random = new Random(1);
    for (Path file : files(root)) {
      String name = file.getFileName().toString();
      byte[] whole = Files.readAllBytes(file);
      if (name.startsWith("OPTIONS") || name.startsWith("LOG")) {
        continue;
      }
      check(root, name, "removed", null);
      if (whole.length == 0) {
        continue;
      }
      // Damage to the end of a log cannot be told from a crash.
      boolean isLog = name.endsWith(".log");
      int span = isLog ? whole.length - LOG_BLOCK_BYTES : whole.length;
      for (int at : new int[] {0, random.nextInt(span), span - 1}) {
        byte[] flipped = whole.clone();
        flipped[at] ^= 0x10;
        check(root, name, "flipped at " + at, flipped);
        byte[] zeroed = whole.clone();
        Arrays.fill(zeroed, at, Math.min(at + 512, whole.length), (byte) 0);
        check(root, name, "zeroed at " + at, zeroed);
        if (!isLog) {
          check(root, name, "cut at " + at, Arrays.copyOf(whole, at));
        }
      }
    }
  }

  private void check(Path root, String name, String how, byte[] content) throws IOException {
    Path damaged = copy(root);
    Path file = damaged.resolve("world").resolve(name);
    if (content == null) {
      Files.delete(file);
    } else {
      Files.write(file, content);
    }
    try (RocksStore store = open(damaged)) {
      for (int i = 0; i < RECORDS; i++) {
        assertThat(Arrays.equals(store.read(Key.of(Space.OBJECT, i)).bytes(), value(i)))
            .as("record %d is intact with %s %s", i, name, how)
            .isTrue();
      }
    } catch (StoreFailedException refusal) {
      assertThat(refusal.getMessage()).as("%s %s", name, how).contains(name, "restore a backup");
    }
  }
}
