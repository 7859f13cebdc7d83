package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import io.sgs.client.RoomTransport;
import io.sgs.rooms.client.RoomClient;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The real room client, on whichever link a test player has. It runs on the game thread. */
final class PlayerRoom implements RoomTransport {
  /** After this long with no packet, nothing can still be held up by a simulated network. */
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(20);

  final RoomClient client;
  private final LongSupplier clock;
  private final Queue<byte[]> unsent = new ConcurrentLinkedQueue<>(); // A test may send too.
  private RoomTransport.@Nullable Listener listener;
  private @Nullable PlayerLink linked;
  private long heardNanos;

  /** The link that the player has now. */
  PlayerLink link;

  PlayerRoom(PlayerLink link, LongSupplier clock) {
    this.link = link;
    this.clock = clock;
    this.client = new RoomClient(this, clock);
    client.setInterpolating(false);
  }

  /** Does what a game does in one frame. Returns whether another should follow soon. */
  boolean frame() {
    RoomTransport.Listener target = requireNonNull(listener);
    PlayerLink current = link;
    if (linked != null && (linked != current || !current.isConnected())) {
      unsent.clear();
      target.unlinked(linked == current && !current.canResume());
      linked = null;
    }
    if (linked == null && current.isConnected()) {
      linked = current;
      target.linked();
    }
    for (byte[] packet : current.takeRoomPackets()) {
      heardNanos = clock.getAsLong();
      if (linked != null) {
        target.received(packet);
      }
    }
    client.update();
    for (byte[] packet; (packet = unsent.poll()) != null; ) {
      if (current.isConnected()) {
        current.input().roomPacket(packet);
      }
    }
    return linked != null && clock.getAsLong() - heardNanos < QUIET_NANOS;
  }

  @Override
  public void listen(RoomTransport.Listener newListener) {
    listener = newListener;
  }

  @Override
  public void send(byte[] packet) {
    unsent.add(packet);
  }
}
