package io.sgs.engine.postgres;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import io.sgs.engine.store.Key;
import java.util.Arrays;

/** What stands for a key in the index, which has no room for a long one. */
final class IndexedKeys {
  /** The SQL knows this number too. */
  static final int MAX_WHOLE_BYTES = 1024;

  private IndexedKeys() {}

  static boolean isLong(Key key) {
    return key.encodedBytes() > MAX_WHOLE_BYTES;
  }

  static byte[] of(Key key) {
    byte[] whole = key.encode();
    return isLong(key)
        ? Bytes.concat(
            Arrays.copyOf(whole, MAX_WHOLE_BYTES), Hashing.sha256().hashBytes(whole).asBytes())
        : whole;
  }
}
