package io.sgs.app.util;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A non-negative hash that is the same in every JVM. Stored worlds depend on its exact values. */
final class StableHash {
  // Players choose strings, and String.hashCode lets anyone make thousands collide.
  private static final HashFunction TEXT = Hashing.sipHash24();

  private StableHash() {}

  static long of(@Nullable Object key) {
    long bits;
    if (key instanceof String text) {
      bits = TEXT.hashUnencodedChars(text).asLong();
    } else if (key instanceof Enum<?> constant) {
      bits = TEXT.hashUnencodedChars(constant.name()).asLong();
    } else {
      bits = scramble(key instanceof Long number ? number : Objects.hashCode(key));
    }
    return bits >>> 1;
  }

  /** The SplitMix64 finalizer. */
  private static long scramble(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
