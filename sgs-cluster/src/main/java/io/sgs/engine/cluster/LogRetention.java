package io.sgs.engine.cluster;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The nodes that a session has left while their logs may still hold something that its client
 * lacks, oldest first. It keeps those logs from being trimmed, and goes once the client has all of
 * that. Stored as its stays' numbers.
 */
record LogRetention(List<Stay> stays) {
  /**
   * A session's time on one node.
   *
   * @param number how often the session had moved before
   * @param floor its client had everything in that node's log up to here
   */
  record Stay(int node, int number, long floor) {}

  private static final int STAY_BYTES = 2 * Integer.BYTES + Long.BYTES;
  private static final int PAGE = 4096;

  /** Stores the session's record with one more stay, and returns it. */
  static LogRetention extend(Attempt attempt, long sessionId, Stay stay) {
    Key key = Key.of(Space.LOG_RETENTION, sessionId);
    byte[] before = Objects.requireNonNullElse(attempt.read(key), new byte[0]);
    byte[] after =
        ByteBuffer.allocate(before.length + STAY_BYTES)
            .put(before)
            .putInt(stay.node)
            .putInt(stay.number)
            .putLong(stay.floor)
            .array();
    attempt.write(key, after);
    return decode(after);
  }

  static void delete(Attempt attempt, long sessionId) {
    attempt.write(Key.of(Space.LOG_RETENTION, sessionId), null);
  }

  /** No session that has left a node needs its log up to here. Empty if none needs any of it. */
  static OptionalLong floorOf(Store store, int node) {
    var floors = LongStream.builder();
    KeyRange range = KeyRange.all(Space.LOG_RETENTION);
    List<Version> page;
    do {
      page = store.scan(range, PAGE);
      page.stream()
          .flatMap(stored -> stored.parse(LogRetention::decode).stays.stream())
          .filter(stay -> stay.node == node)
          .mapToLong(Stay::floor)
          .min()
          .ifPresent(floors);
      range = page.isEmpty() ? range : range.after(page.get(page.size() - 1).key());
    } while (page.size() == PAGE);
    return floors.build().min();
  }

  private static LogRetention decode(byte[] bytes) {
    var stays = new ArrayList<Stay>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      stays.add(new Stay(in.getInt(), in.getInt(), in.getLong()));
    }
    return new LogRetention(stays);
  }
}
