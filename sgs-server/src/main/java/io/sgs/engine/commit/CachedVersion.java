package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import org.jspecify.annotations.Nullable;

/** A version that knows its key's entry, so that checking or installing it needs no look-up. */
final class CachedVersion extends Version {
  /**
   * A write has none until it is installed, unless its transaction has read the key. The attempt's
   * worker owns this until the commit, and the writer after it.
   */
  @Nullable CacheEntry entry;

  CachedVersion(Key key, byte @Nullable [] bytes, @Nullable CacheEntry entry) {
    super(key, bytes);
    this.entry = entry;
  }
}
