package io.sgs.perf.server;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sgs.engine.admin.RoomList;
import io.sgs.engine.admin.RoomList.Refusals;
import io.sgs.engine.admin.RoomList.Row;
import io.sgs.engine.boot.Node;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A server's rooms over about the last second. Rooms tick at different rates, so their times are
 * compared as shares of their periods.
 *
 * @param busiest the room whose ticks took the longest, or null if there is no room
 * @param latest the room with the tick that started the latest, or null if there is no room
 * @param refusals the refusals since the server started
 */
public record RoomGauges(
    int rooms, int seats, @Nullable Row busiest, @Nullable Row latest, Refusals refusals) {
  public static final RoomGauges NONE = new RoomGauges(0, 0, null, null, Refusals.NONE);

  /** The other clients may be waiting in a queue, or be between two matches. */
  private static final double SEATED_SHARE = 0.9;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Runs in the server's JVM. A baseline has no node. */
  static RoomGauges read(@Nullable Node node) {
    if (node == null) {
      return NONE;
    }
    RoomList all = node.engine().parts().rooms();
    List<Row> rows = all.rows();
    return new RoomGauges(
        rows.size(),
        rows.stream().mapToInt(Row::seats).sum(),
        worst(rows, Row::tickMicros),
        worst(rows, Row::latenessMicros),
        all.refusals());
  }

  private static @Nullable Row worst(List<Row> rows, ToLongFunction<Row> micros) {
    return rows.stream()
        .max(Comparator.comparingLong(row -> micros.applyAsLong(row) * row.ticksPerSecond()))
        .orElse(null);
  }

  public boolean haveSeated(int clients) {
    return seats >= SEATED_SHARE * clients;
  }

  String toLine() {
    return JSON.valueToTree(this).toString();
  }

  static RoomGauges parse(String line) {
    try {
      return JSON.readValue(line, RoomGauges.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
