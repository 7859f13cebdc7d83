package io.sgs.perf.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.admin.RoomList.Refusals;
import io.sgs.engine.admin.RoomList.Row;
import io.sgs.perf.server.RoomGauges;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlowTicksTest {
  @ParameterizedTest
  @CsvSource({
    "20, 50, 100,",
    "20, 51, 0, TICK_TIME",
    "20, 26, 101, TICK_TIME",
    "20, 25, 101, LATE_TICKS",
    "60, 1, 33,",
    "60, 1, 34, LATE_TICKS",
    "1, 900, 100,",
    "1, 1, 101, LATE_TICKS"
  })
  void ticksAreJudgedByTheirRoomsRate(
      int ticksPerSecond, long tickMillis, long lateMillis, @Nullable Limit expected) {
    var room =
        new Row(1, "Hall", 4, 4, ticksPerSecond, tickMillis * 1000, lateMillis * 1000, 0, 0, 0);

    var slow = SlowTicks.in(new RoomGauges(1, 4, room, room, Refusals.NONE), 100);

    assertThat(slow.map(SlowTicks::limit).orElse(null)).isEqualTo(expected);
  }
}
