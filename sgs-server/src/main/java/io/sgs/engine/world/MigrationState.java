package io.sgs.engine.world;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Text;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Records how far a world's migrations have come. The stored form is the number of the last
 * complete migration. While the next is under way, a 1 and its cursor follow.
 */
record MigrationState(int done, @Nullable String cursor) {
  static final Key KEY = Key.named(Space.UPGRADE, "migration");

  private static final int CURSOR_AT = Integer.BYTES + 1;

  static MigrationState decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return new MigrationState(0, null);
    }
    return new MigrationState(
        ByteBuffer.wrap(bytes).getInt(),
        bytes.length < CURSOR_AT ? null : Text.decode(bytes, CURSOR_AT, bytes.length - CURSOR_AT));
  }

  /** Returns the number of the last migration that has changed the world, in whole or in part. */
  int begun() {
    return cursor == null ? done : done + 1;
  }

  void write(Transaction txn) {
    byte[] text = cursor == null ? new byte[0] : Text.encode(cursor);
    var bytes = ByteBuffer.allocate(cursor == null ? Integer.BYTES : CURSOR_AT + text.length);
    bytes.putInt(done);
    if (cursor != null) {
      bytes.put((byte) 1).put(text);
    }
    txn.attempt().write(KEY, bytes.array());
  }
}
