package io.sgs.rooms;

import io.sgs.wire.rooms.InputPacket;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One seat's inputs, of which the room uses one in each tick. The buffer covers for jitter. It is
 * small and drops its oldest, so a client gains nothing by sending faster.
 */
final class InputBuffer {
  private static final int MIN_CAPACITY = 3;
  private static final int QUARTERS_PER_SECOND = 4;

  private record Waiting(InputPacket.Input sent, Object input) {}

  private final RecordType type;
  private final int capacity;
  private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(4);
  private long newest;

  /** This tick's input, or null. */
  @Nullable Object current;

  /** The number of the last input that was used. */
  long used;

  /** The tick that the player was looking at when they gave that input. */
  double viewTick = Double.POSITIVE_INFINITY;

  InputBuffer(RecordType type, int ticksPerSecond) {
    this.type = type;
    this.capacity = Math.max(MIN_CAPACITY, ticksPerSecond / QUARTERS_PER_SECOND);
  }

  /** Takes over another build's buffer, without the inputs that this build's record refuses. */
  InputBuffer(RecordType type, InputBuffer original) {
    this.type = type;
    this.capacity = original.capacity;
    for (Waiting each : original.waiting) {
      try {
        add(each.sent);
      } catch (IllegalArgumentException refused) {
        // The client could not have known, so it is not disconnected for this input.
      }
    }
    newest = original.newest;
    used = original.used;
    viewTick = original.viewTick;
  }

  /** Ignores an input that is no newer than the last. Throws if the game's record refuses it. */
  void add(InputPacket.Input input) {
    if (input.number() > newest) {
      newest = input.number();
      if (waiting.size() == capacity) {
        waiting.removeFirst();
      }
      waiting.addLast(new Waiting(input, type.newInput(input.values())));
    }
  }

  void advance() {
    Waiting next = waiting.pollFirst();
    current = next == null ? null : next.input;
    if (next != null) {
      used = next.sent.number();
      viewTick = (double) next.sent.viewTime() / InputPacket.VIEW_STEPS_PER_TICK;
    }
  }

  int size() {
    return waiting.size();
  }
}
