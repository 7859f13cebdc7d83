package io.sgs.engine.session;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * How far clients are known to have acknowledged the log: all as far as {@code settled}, but for
 * the {@code laggards}, which have positions of their own by session id. It is stored as those
 * numbers. An old one does no harm; it only makes the next boot load more.
 */
public record Checkpoint(long settled, Map<Long, Long> laggards) {

  public static final Checkpoint NONE = new Checkpoint(0, Map.of());

  public static Checkpoint read(Store store, int node) {
    Version stored = store.read(Key.of(Space.CHECKPOINT, node));
    return stored.isPresent() ? stored.parse(Checkpoint::decode) : NONE;
  }

  private static Checkpoint decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    var checkpoint = new Checkpoint(in.getLong(), new HashMap<>());
    while (in.hasRemaining()) {
      checkpoint.laggards.put(in.getLong(), in.getLong());
    }
    return checkpoint;
  }

  void write(Attempt attempt, int node) {
    ByteBuffer out = ByteBuffer.allocate(Long.BYTES * (1 + 2 * laggards.size())).putLong(settled);
    laggards.forEach((sessionId, position) -> out.putLong(sessionId).putLong(position));
    attempt.write(Key.of(Space.CHECKPOINT, node), out.array());
  }

  /** Nobody needs the log up to here. */
  long floor() {
    return laggards.values().stream().reduce(settled, Math::min);
  }

  /** The session's client has everything up to here. */
  public long positionOf(long sessionId) {
    return laggards.getOrDefault(sessionId, settled);
  }
}
