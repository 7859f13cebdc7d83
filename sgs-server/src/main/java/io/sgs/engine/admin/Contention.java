package io.sgs.engine.admin;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts conflicts by record, and by the transactions that lost and won them. Thread-safe. */
final class Contention {
  /**
   * One contended record.
   *
   * @param id null for a record that is not an object, such as a binding
   */
  record Row(
      @Nullable Long id,
      String className,
      @Nullable String name,
      long conflicts,
      List<Collision> collisions) {}

  record Collision(String loser, String winner, long conflicts) {}

  private static final int ROWS = 20;
  private static final int MAX_PAIRS = 16;

  private record Pair(char loser, char winner) {}

  private static final class Losses implements HeavyHitters.Score<Losses> {
    final Map<Pair, Long> byPair = new HashMap<>(2);
    long count;
    @Nullable Key binding;

    @Override
    public long weight() {
      return count;
    }

    @Override
    public void add(Losses other) {
      count += other.count;
      other.byPair.forEach((pair, times) -> byPair.merge(pair, times, Long::sum));
      binding = other.binding == null ? binding : other.binding;
    }
  }

  private final LabelIds codes;
  private final HeavyHitters<Key, Losses> losses =
      new HeavyHitters<>(Losses::new, System::nanoTime);

  Contention(LabelIds codes) {
    this.codes = codes;
  }

  void lost(Transaction txn, String label, List<Version> winners) {
    char loser = codes.numberOf(label);
    for (Version winner : winners) {
      var pair = new Pair(loser, winner.writer());
      losses.update(
          winner.key(),
          sum -> {
            if (sum.byPair.size() < MAX_PAIRS || sum.byPair.containsKey(pair)) {
              sum.byPair.merge(pair, 1L, Long::sum);
            }
            if (Long.bitCount(++sum.count) == 1 && sum.binding == null) {
              sum.binding = bindingFollowed(txn, winner.key());
            }
          });
    }
  }

  /**
   * Returns the binding by which the loser found the object, if it used one. That saves a search of
   * all names.
   */
  private static @Nullable Key bindingFollowed(Transaction txn, Key object) {
    for (Version read : txn.attempt().reads()) {
      if (object.space() == Space.OBJECT
          && read.key().space() == Space.BINDING
          && read.isPresent()
          && Listings.idIn(read) == object.number()) {
        return read.key();
      }
    }
    return null;
  }

  List<Row> report(Listings listings) throws InterruptedException {
    List<Map.Entry<Key, Losses>> top = losses.top(ROWS);
    Map<Long, String> names =
        listings.namesOf(
            top.stream()
                .filter(
                    hot -> hot.getKey().space() == Space.OBJECT && hot.getValue().binding == null)
                .map(hot -> hot.getKey().number())
                .collect(Collectors.toSet()));
    var rows = new ArrayList<Row>();
    for (Map.Entry<Key, Losses> hot : top) {
      Key key = hot.getKey();
      Losses sum = hot.getValue();
      if (key.space() == Space.OBJECT) {
        long id = key.number();
        String bound = sum.binding == null ? names.get(id) : sum.binding.name();
        String name = bound == null ? listings.plain.ofObject(id) : listings.plain.ofBinding(bound);
        rows.add(new Row(id, listings.classOf(id), name, sum.count, collisions(sum)));
      } else {
        rows.add(
            new Row(null, "(record)", listings.plain.ofRecord(key), sum.count, collisions(sum)));
      }
    }
    return rows;
  }

  private List<Collision> collisions(Losses sum) {
    return sum.byPair.entrySet().stream()
        .map(
            pair ->
                new Collision(
                    codes.nameOf(pair.getKey().loser()),
                    codes.nameOf(pair.getKey().winner()),
                    pair.getValue()))
        .sorted(Comparator.comparingLong(Collision::conflicts).reversed())
        .toList();
  }
}
