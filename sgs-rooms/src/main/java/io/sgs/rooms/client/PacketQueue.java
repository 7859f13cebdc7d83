package io.sgs.rooms.client;

import io.sgs.client.RoomTransport;
import io.sgs.wire.rooms.Packets;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds packets between the network and the game's frame loop, in both directions. It can also
 * delay and lose them, as a bad network would. Thread-safe.
 */
final class PacketQueue implements RoomTransport.Listener {
  /** Past this, the game is not updating, and the client starts afresh when it does. */
  private static final int MAX_WAITING = 10_000;

  enum What {
    PACKET,
    LINK_LOST,
    SESSION_OVER
  }

  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Item(What what, byte[] packet, long dueNanos, long order) {}

  private static final Comparator<Item> EARLIEST_FIRST =
      (one, other) ->
          one.dueNanos == other.dueNanos
              ? Long.compare(one.order, other.order)
              : Long.signum(one.dueNanos - other.dueNanos);

  private final RoomTransport transport;
  private final LongSupplier clock;
  private final SplittableRandom random = new SplittableRandom(0);
  private final PriorityQueue<Item> incoming = new PriorityQueue<>(EARLIEST_FIRST);
  private final PriorityQueue<Item> outgoing = new PriorityQueue<>(EARLIEST_FIRST);
  private long added;
  private long reliableDueNanos;
  private long delayNanos;
  private long jitterNanos;
  private double loss;

  PacketQueue(RoomTransport transport, LongSupplier clock) {
    this.transport = transport;
    this.clock = clock;
    this.reliableDueNanos = clock.getAsLong();
  }

  synchronized void simulate(Duration delay, Duration jitter, double lossRate) {
    delayNanos = delay.toNanos() / 2;
    jitterNanos = jitter.toNanos() / 2;
    loss = lossRate;
  }

  @Override
  public void linked() {
    transport.send(Packets.hello());
  }

  @Override
  public synchronized void received(byte[] packet) {
    if (incoming.size() >= MAX_WAITING) {
      incoming.removeIf(item -> item.what != What.SESSION_OVER);
      unlinked(false);
      send(Packets.hello());
    }
    add(incoming, packet);
  }

  /**
   * Generations start again on the next link, so nothing of this one may follow the mark. What has
   * arrived is kept, for it may hold the events of a room's last tick before a move.
   */
  @Override
  public synchronized void unlinked(boolean sessionIsOver) {
    outgoing.clear();
    long nowNanos = clock.getAsLong();
    incoming.removeIf(item -> item.dueNanos - nowNanos > 0);
    reliableDueNanos = nowNanos;
    incoming.add(
        new Item(
            sessionIsOver ? What.SESSION_OVER : What.LINK_LOST,
            new byte[0],
            reliableDueNanos,
            added++));
  }

  synchronized void send(byte[] packet) {
    add(outgoing, packet);
  }

  private void add(PriorityQueue<Item> queue, byte[] packet) {
    long dueNanos = clock.getAsLong() + delayNanos + (long) (random.nextDouble() * jitterNanos);
    if (!Packets.mayBeLost(packet)) {
      dueNanos = reliableDueNanos = dueNanos - reliableDueNanos > 0 ? dueNanos : reliableDueNanos;
    } else if (random.nextDouble() < loss) {
      return;
    }
    queue.add(new Item(What.PACKET, packet, dueNanos, added++));
  }

  /** Returns the next item that is due to come in, or null. */
  synchronized @Nullable Item poll() {
    return pollDue(incoming);
  }

  /**
   * The transport is called outside this queue's lock, because it may hold its own as it calls us.
   */
  void sendDue() {
    for (Item item; (item = pollOutgoing()) != null; ) {
      transport.send(item.packet);
    }
  }

  private synchronized @Nullable Item pollOutgoing() {
    return pollDue(outgoing);
  }

  private @Nullable Item pollDue(PriorityQueue<Item> queue) {
    return queue.isEmpty() || queue.element().dueNanos - clock.getAsLong() > 0
        ? null
        : queue.remove();
  }
}
