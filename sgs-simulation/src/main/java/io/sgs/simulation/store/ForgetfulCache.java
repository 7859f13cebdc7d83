package io.sgs.simulation.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import java.util.List;

/** The engine's cache, with the seed and not Caffeine choosing what is evicted. */
public final class ForgetfulCache {
  private final Cache<Key, Version> cache = Caffeine.newBuilder().build();
  private final Dice dice;
  private final int capacity;

  public ForgetfulCache(Dice dice) {
    this.dice = dice;
    this.capacity = dice.pick(List.of(0, 4, 30, Integer.MAX_VALUE));
  }

  public Cache<Key, Version> cache() {
    return cache;
  }

  public void forget() {
    if (cache.estimatedSize() > capacity) {
      cache.asMap().keySet().stream()
          .sorted()
          .filter(key -> dice.chance(0.5))
          .toList()
          .forEach(cache::invalidate);
    }
  }
}
