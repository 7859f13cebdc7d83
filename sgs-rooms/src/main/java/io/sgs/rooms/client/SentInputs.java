package io.sgs.rooms.client;

import io.sgs.wire.rooms.InputPacket;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.RecordBinding;
import io.sgs.wire.rooms.StateEncoder;
import io.sgs.wire.rooms.Welcome;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that the room has not used yet, and when the next is due. The pace follows the room's
 * buffer: a full one is only delay, and an empty one makes the player stutter.
 */
final class SentInputs {
  private static final int MAX_UNUSED = 128;

  /** After a pause of the game, no more than this many inputs are made up for. */
  private static final int MAX_CATCH_UP = 3;

  private static final double PACE_CHANGE = 0.03;

  private record Sent(InputPacket.Input wire, Record input) {}

  private final Kind kind;
  private final long tickNanos;
  private final ArrayDeque<Sent> unused = new ArrayDeque<>();
  private final Map<Class<?>, RecordBinding<?>> bindings = new HashMap<>();
  private long periodNanos;
  private long lastNanos;
  private long count;

  SentInputs(Welcome welcome, long nowNanos) {
    kind = welcome.schema().input();
    tickNanos = TimeUnit.SECONDS.toNanos(1) / welcome.ticksPerSecond();
    periodNanos = tickNanos;
    lastNanos = nowNanos - periodNanos;
  }

  /** Whether another input is due. If so, its turn is used up. */
  boolean takeTurn(long nowNanos) {
    if (nowNanos - lastNanos < periodNanos) {
      return false;
    }
    lastNanos = nowNanos - Math.min(nowNanos - lastNanos - periodNanos, MAX_CATCH_UP * periodNanos);
    return true;
  }

  double progress(long nowNanos) {
    return Math.min(1, (double) (nowNanos - lastNanos) / periodNanos);
  }

  void add(Record input, double viewTick) {
    @Nullable Object[] values =
        bindings
            .computeIfAbsent(input.getClass(), type -> new RecordBinding<>(type, kind))
            .valuesOf(input);
    long viewTime = Math.round(viewTick * InputPacket.VIEW_STEPS_PER_TICK);
    unused.addLast(new Sent(new InputPacket.Input(++count, viewTime, values), input));
    if (unused.size() > MAX_UNUSED) {
      unused.removeFirst();
    }
  }

  void confirm(StateEncoder.Header header) {
    unused.removeIf(sent -> sent.wire.number() <= header.lastInput());
    int surplus = Integer.signum(header.waitingInputs() - 1);
    periodNanos = Math.round(tickNanos * (1 + PACE_CHANGE * surplus));
  }

  List<Record> unused() {
    return unused.stream().map(Sent::input).toList();
  }

  /** The last few, which every packet repeats. */
  List<InputPacket.Input> recent() {
    return unused.stream()
        .skip(Math.max(0, unused.size() - InputPacket.MAX_INPUTS))
        .map(Sent::wire)
        .toList();
  }
}
