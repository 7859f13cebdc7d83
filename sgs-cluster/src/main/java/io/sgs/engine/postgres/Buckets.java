package io.sgs.engine.postgres;

import com.google.common.hash.Hashing;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import java.util.BitSet;

/**
 * The advisory locks that stand for what has no row to lock. A name that is absent is read under a
 * shared lock on its bucket, and written under an exclusive one. A range is read under an exclusive
 * lock on its name space's bucket, and written in under a shared one. The buckets are few, because
 * PostgreSQL's table of locks is small.
 */
final class Buckets {
  /** Of each kind. Bucket 0 is the turn to start. All nodes must agree on the numbering. */
  private static final int COUNT = 128;

  private final BitSet shared = new BitSet();
  private final BitSet exclusive = new BitSet();

  void readAbsent(Key key) {
    if (key.space().isContested()) {
      shared.set(ofName(key));
    }
  }

  void write(Key key) {
    if (key.space().isContested()) {
      exclusive.set(ofName(key));
    }
    if (key.space().isScanned()) {
      shared.set(ofNameSpace(key));
    }
  }

  /**
   * A range's keys all have one number, unless they are objects. The readers of object ranges share
   * one bucket, and writers take none: a writer that read no such range can miss nothing of theirs.
   */
  void readRange(KeyRange range) {
    Key from = range.from();
    exclusive.set(ofNameSpace(from.space() == Space.OBJECT ? Key.of(Space.OBJECT, 0) : from));
  }

  /** In rising order, and negated if exclusive. */
  int[] toArray() {
    var all = (BitSet) shared.clone();
    all.or(exclusive);
    return all.stream().map(bucket -> exclusive.get(bucket) ? -bucket : bucket).toArray();
  }

  private static int ofName(Key key) {
    return 1 + hash(key.encode());
  }

  private static int ofNameSpace(Key key) {
    return 1 + COUNT + hash(Key.of(key.space(), key.number()).encode());
  }

  private static int hash(byte[] bytes) {
    return Math.floorMod(Hashing.murmur3_32_fixed().hashBytes(bytes).asInt(), COUNT);
  }
}
