package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class LayeredScanTest {
  private static final KeyRange ALL = KeyRange.all(Space.BINDING);

  private final TreeMap<Key, Version> older = new TreeMap<>();
  private final TreeMap<Key, Version> newer = new TreeMap<>();
  private int readFromOlder;

  private static void put(Map<Key, Version> layer, int number, boolean present) {
    Key key = Key.of(Space.BINDING, number);
    layer.put(key, new Version(key, present ? new byte[0] : null));
  }

  private List<Version> scan(int limit) {
    return LayeredScan.scan(
        newer,
        (range, most) -> {
          List<Version> found = range.of(older).values().stream().limit(most).toList();
          readFromOlder += found.size();
          return found;
        },
        ALL,
        limit);
  }

  @Test
  void theNewerLayerWins() {
    var random = new Random(1);
    for (int round = 0; round < 500; round++) {
      older.clear();
      newer.clear();
      random.ints(random.nextInt(100), 0, 100).forEach(number -> put(older, number, true));
      random.ints(random.nextInt(200), 0, 100).forEach(n -> put(newer, n, random.nextInt(9) == 0));
      var both = new TreeMap<>(older);
      both.putAll(newer);
      int limit = random.nextBoolean() ? 1 + random.nextInt(20) : Integer.MAX_VALUE;

      assertThat(scan(limit))
          .isEqualTo(both.values().stream().filter(Version::isPresent).limit(limit).toList());
    }
  }

  @Test
  void deletionsBeyondTheAnswerCostNothing() {
    for (int number = 0; number < 10_000; number++) {
      put(older, number, true);
      put(newer, number + 1, false);
    }

    assertThat(scan(1)).containsExactly(older.firstEntry().getValue());
    assertThat(readFromOlder).isLessThan(10);
  }
}
