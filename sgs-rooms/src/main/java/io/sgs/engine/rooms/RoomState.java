package io.sgs.engine.rooms;

import java.io.Serializable;
import java.util.List;

/** The root of a room's checkpoint. */
public interface RoomState extends Serializable {
  /** A room that is running. One thread calls it at a time, and any method may run game code. */
  interface Running {
    int ticksPerSecond();

    /** Runs one tick, which begins by handling the world's messages. */
    void tick(List<RoomMessage> messages);

    /**
     * Takes over the clients of the room of which this is a copy in another build's classes. It is
     * called before this copy's first tick.
     */
    void takeOver(Running original);

    int seatCount();

    int entityCount();

    String typeName();
  }

  /** The game's own object. */
  Object room();

  /** Makes this copy run. From then on, serializing this object saves the running room. */
  Running start(RoomRun run);
}
