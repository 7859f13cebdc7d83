package io.sgs.engine.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.admin.RoomList;
import io.sgs.engine.testing.TestWorld;
import io.sgs.rooms.Room;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Tick;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RunStatisticsTest {
  /** Its first tick takes 40 ms, and each later one takes 2 ms. */
  private static class Maze extends Room<Maze.Input> {
    static TestWorld world;

    record Input(boolean pressed) {}

    private boolean built;

    @Override
    protected void tick(Tick tick) {
      world.clock().skip(Duration.ofMillis(built ? 2 : 40));
      built = true;
    }
  }

  /** The class is anonymous, so the statistics cannot rely on its having a name. */
  private static Maze newMaze() {
    return new Maze() {};
  }

  @Test
  void aRoomsFirstTickIsNoPartOfItsAverage() {
    try (TestWorld world = TestWorld.manual()) {
      Maze.world = world;
      RoomList rooms = world.engine().parts().rooms();
      world.run(() -> Rooms.open(newMaze()));

      world.advance(Duration.ofMillis(500));
      assertThat(rooms.rows().get(0).ticksPerSecond()).isEqualTo(20);
      assertThat(rooms.rows().get(0).tickMicros()).isZero();

      world.advance(Duration.ofSeconds(1));
      assertThat(rooms.rows().get(0).tickMicros()).isEqualTo(2000);
    }
  }
}
