package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.Connection;
import io.sgs.protocol.SessionLink;
import io.sgs.wire.DatagramOutput;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The packets between one run of a room and one link, from a welcome on. Each carries the welcome's
 * generation, so that both sides ignore what is left over from an earlier attachment.
 */
public final class Attachment {
  /** A client that sends more than this in one tick loses its oldest packets. */
  private static final int MAX_WAITING = 16;

  /** A client's packet, and when it came. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  public record Arrival(byte[] packet, long nanos) {}

  /** Both packets of a tick are one post, so that they share a write to the socket. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Outgoing(byte @Nullable [] reliable, byte @Nullable [] state) implements Outbound {
    @Override
    public void writeTo(SessionLink link) {
      if (reliable != null) {
        link.roomPacket(reliable);
      }
      if (state != null) {
        link.roomPacket(state);
      }
    }

    @Override
    public @Nullable Outbound sendAhead(DatagramOutput link) {
      if (state == null || !link.offerRoomPacket(state)) {
        return this;
      }
      return reliable == null ? null : new Outgoing(reliable, null);
    }

    @Override
    public int payloadBytes() {
      return (reliable == null ? 0 : reliable.length) + (state == null ? 0 : state.length);
    }

    @Override
    public boolean isSheddable() {
      return reliable == null;
    }
  }

  private final Connection connection;
  private final int generation;
  private final RunStatistics statistics;

  @GuardedBy("this")
  private final ArrayDeque<Arrival> waiting = new ArrayDeque<>(4);

  private volatile boolean ended;

  Attachment(Connection connection, int generation, RunStatistics statistics) {
    this.connection = connection;
    this.generation = generation;
    this.statistics = statistics;
  }

  public int generation() {
    return generation;
  }

  public boolean hasEnded() {
    return ended;
  }

  public synchronized @Nullable Arrival poll() {
    return waiting.pollFirst();
  }

  /** Sends a packet that must arrive while the link lasts, a packet of state, or both. */
  public void send(byte @Nullable [] reliable, byte @Nullable [] state) {
    var outgoing = new Outgoing(reliable, state);
    statistics.sent(outgoing.payloadBytes());
    connection.post(outgoing);
  }

  /** Ends the client's session because of what it sent. */
  public void reject(String reason) {
    end();
    connection.reject(reason);
  }

  synchronized void offer(Arrival arrival) {
    if (waiting.size() == MAX_WAITING) {
      waiting.removeFirst();
    }
    waiting.addLast(arrival);
  }

  void end() {
    ended = true;
  }
}
