package io.sgs.simulation.client;

import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** One way for the packets that may be lost, repeated or late, as it would be for datagrams. */
final class LossyPath<P> {
  private record Travelling<P>(long dueNanos, P packet) {}

  private final Surroundings around;
  private final Consumer<P> receiver;
  private final long latencyNanos;
  private final PriorityQueue<Travelling<P>> travelling =
      new PriorityQueue<>(Comparator.comparingLong(Travelling::dueNanos));
  private long deadUntilNanos;

  LossyPath(Surroundings around, Consumer<P> receiver) {
    this.around = around;
    this.receiver = receiver;
    this.latencyNanos = around.dice().spread(Timeline.MILLISECOND, 300 * Timeline.MILLISECOND);
  }

  void send(P packet) {
    long nowNanos = around.timeline().nanoTime();
    if (around.faults().strikes(Fault.PACKET_BLACKOUT)) {
      deadUntilNanos = nowNanos + someNanos();
    }
    if (nowNanos < deadUntilNanos || around.faults().strikes(Fault.LOST_PACKET)) {
      return;
    }
    do {
      long extraNanos = around.faults().strikes(Fault.LATE_PACKET) ? someNanos() : 0;
      travelling.add(new Travelling<>(nowNanos + latencyNanos + extraNanos, packet));
    } while (around.faults().strikes(Fault.REPEATED_PACKET));
  }

  /** Hands over the packets that are due, and returns how long it is until the next. */
  long deliver() {
    long nowNanos = around.timeline().nanoTime();
    while (!travelling.isEmpty() && travelling.element().dueNanos <= nowNanos) {
      receiver.accept(travelling.remove().packet);
    }
    return travelling.isEmpty() ? Stage.IDLE : travelling.element().dueNanos - nowNanos;
  }

  void clear() {
    travelling.clear();
  }

  private long someNanos() {
    return around.dice().spread(10 * Timeline.MILLISECOND, 2 * Timeline.SECOND);
  }
}
