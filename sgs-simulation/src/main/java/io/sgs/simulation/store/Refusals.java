package io.sgs.simulation.store;

import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a shared store refuses of one batch. With one live node it never validates reads, as that
 * would hide a fault in the engine's own validation. It refuses at random, and then all that
 * PostgreSQL would refuse too.
 *
 * @param blocked those that it says have met a claim
 * @param stale the keys that it blames, whether or not anybody has changed them
 */
record Refusals(BitSet places, BitSet blocked, Set<Key> stale) {
  static Refusals choose(List<? extends StoreTransaction> batch, Dice dice, Faults faults) {
    var chosen = new Refusals(new BitSet(), new BitSet(), new TreeSet<>());
    for (int i = 0; i < batch.size(); i++) {
      if (faults.strikes(Fault.REFUSAL)) {
        chosen.places.set(i);
        List<Version> reads = readsFromBefore(batch, i);
        if (!reads.isEmpty() && dice.chance(0.5)) {
          chosen.stale.add(dice.pick(reads).key());
        } else if (dice.chance(0.25)) {
          chosen.blocked.set(i);
        }
      }
    }
    chosen.spread(batch);
    return chosen;
  }

  /** Also refuses what has read a row, or a range, that another node has changed since. */
  Refusals andStale(List<? extends StoreTransaction> batch, Disk disk) {
    var written = new HashSet<Key>();
    for (int i = 0; i < batch.size(); i++) {
      for (Version read : readsFromBefore(batch, i)) {
        if (disk.isStale(read)) {
          stale.add(read.key());
        }
      }
      for (StoreTransaction.Scan scan : batch.get(i).scans()) {
        Predicate<Key> hidden = key -> written.contains(key) || scan.hidden().contains(key);
        List<Version> now = disk.scan(scan.range(), Integer.MAX_VALUE);
        if (!stampsOf(scan.found(), hidden).equals(stampsOf(now, hidden))) {
          places.set(i);
        }
      }
      batch.get(i).writes().forEach(write -> written.add(write.key()));
    }
    spread(batch);
    return this;
  }

  private static Map<Key, Long> stampsOf(List<Version> versions, Predicate<Key> hidden) {
    return versions.stream()
        .filter(version -> !hidden.test(version.key()))
        .collect(Collectors.toMap(Version::key, Version::stamp));
  }

  /** A transaction needs its reads, its dependencies and the last writer of each key it writes. */
  private void spread(List<? extends StoreTransaction> batch) {
    var refused = new HashSet<Long>();
    var lastWriters = new HashMap<Key, Long>();
    for (int i = 0; i < batch.size(); i++) {
      StoreTransaction each = batch.get(i);
      if (places.get(i)
          || readsFromBefore(batch, i).stream().map(Version::key).anyMatch(stale::contains)
          || each.reads().stream().map(Version::sequence).anyMatch(refused::contains)
          || Arrays.stream(each.dependencies()).anyMatch(refused::contains)
          || each.writes().stream()
              .map(Version::key)
              .map(lastWriters::get)
              .anyMatch(refused::contains)) {
        places.set(i);
        refused.add(each.sequence());
      }
      each.writes().forEach(write -> lastWriters.put(write.key(), each.sequence()));
    }
  }

  private static List<Version> readsFromBefore(List<? extends StoreTransaction> batch, int place) {
    long first = batch.get(0).sequence();
    return batch.get(place).reads().stream().filter(read -> read.sequence() < first).toList();
  }
}
