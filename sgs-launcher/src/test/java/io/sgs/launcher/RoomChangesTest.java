package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import io.sgs.wire.schema.BreakingChanges;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@code sgs types --check} finds between builds of a room. */
@SuppressWarnings({"serial", "SameNameButDifferent"}) // Each build has the same names.
class RoomChangesTest {
  abstract static class Idle<I extends Record> extends Room<I> {
    @Override
    protected void tick(Tick tick) {}
  }

  interface Old {
    enum Gait {
      WALK,
      RUN
    }

    record Move(
        @Range(min = -0.1, max = 0.1) double dx, float dy, int turn, boolean jump, Gait gait) {}

    record Shout(int volume, Gait gait) {}

    class Runner extends Entity {
      @Synced float x;
      @Synced int laps;
      @Synced Gait gait = Gait.WALK;
    }

    @Sends(Shout.class)
    class Race extends Idle<Move> {
      final Entities<Runner> runners = entities(Runner.class);
      @Synced int leader;
    }
  }

  interface Careful {
    enum Pace {
      RUN,
      WALK
    }

    record Steer(
        Pace gait, @Range(min = -0.1, max = 0.1) float dx, double dy, long turn, int added) {}

    record Shout(short volume, Pace gait, String added) {}

    record Added() {}

    class Runner extends Entity {
      @Synced(step = 0.5)
      double x;

      @Synced Pace gait = Pace.WALK;
      @Synced int laps;
      @Synced int added;
    }

    @Sends({Added.class, Shout.class})
    class Race extends Idle<Steer> {
      final Entities<Runner> renamed = entities(Runner.class);
      @Synced int leader;
    }
  }

  interface Careless {
    enum Gait {
      WALK,
      FLY
    }

    record Move(
        @Range(min = 0, max = 1) double dx,
        int dy,
        byte turn,
        int jump,
        Gait gait,
        @Range(min = 1, max = 3) int gear) {}

    class Runner extends Entity {
      @Synced long laps;

      @Synced(to = Synced.To.OWNER)
      Gait gait = Gait.WALK;
    }

    class Race extends Idle<Move> {
      final Entities<Runner> runners = entities(Runner.class);
      @Synced String leader = "";
    }
  }

  @Test
  void whatClientsMatchByNameOrIgnoreBreaksNothing() throws IOException {
    assertThat(breaksOf(Old.Race.class)).isEmpty();
    assertThat(breaksOf(Careful.Race.class)).isEmpty();
  }

  @Test
  void eachBreakIsReportedWithItsPath() throws IOException {
    assertThat(String.join("\n", breaksOf(Careless.Race.class)))
        .isEqualTo(
            """
            room Race state.leader: It was int32 and is now string, so old clients may get what they cannot read.
            room Race input.dx: Its range is narrower, so old clients may send what does not fit.
            room Race input.dy: It was float32 and is now int32, so old clients may send what does not fit.
            room Race input.turn: Its range is narrower, so old clients may send what does not fit.
            room Race input.jump: It was boolean and is now int32, so old clients may send what does not fit.
            room Race input.gait: The constant RUN is gone, and old clients may send it.
            room Race input.gear: It is new, and its range leaves out the 0 that old clients send.
            room Race entity Runner.x: It is gone, and old clients expect it.
            room Race entity Runner.laps: It was int32 and is now int64, so old clients may get what they cannot read.
            room Race entity Runner.gait: It may now be null, which old clients do not expect.
            room Race entity Runner.gait: The constant FLY is new, and old clients do not know it.
            room Race event Shout: It is gone, and old clients expect it.""");
    assertThat(breaksOf()).singleElement().asString().startsWith("room Race: It is gone");
  }

  private static List<String> breaksOf(Class<?>... rooms) throws IOException {
    return BreakingChanges.between(schemaOf(Old.Race.class), schemaOf(rooms));
  }

  private static Schema schemaOf(Class<?>... rooms) throws IOException {
    return Schema.RAW.withRooms(GameTypes.describeRooms(List.of(rooms)));
  }
}
