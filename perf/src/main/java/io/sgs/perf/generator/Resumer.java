package io.sgs.perf.generator;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;

/**
 * Keeps a resumable client's place, and decides when it acknowledges, pings and tries another link.
 * Shard thread only.
 */
final class Resumer {
  /** By then an acknowledgement goes out alone. The protocol allows a second. */
  private static final long PATIENCE_NANOS = 800_000_000;

  /** From then on it goes out with any other write. */
  private static final long PIGGYBACK_NANOS = 200_000_000;

  private static final int MAX_UNACKNOWLEDGED_BYTES = 256 << 10;
  private static final int MAX_UNACKNOWLEDGED_MESSAGES = 128;
  private static final long FIRST_BACK_OFF_NANOS = 250_000_000;
  private static final long LONGEST_BACK_OFF_NANOS = 2_000_000_000;

  private final Client client;
  private byte[] key;
  private long position;
  private int since;
  private long handled;
  private boolean unacknowledged;
  private long unacknowledgedSinceNanos;
  private int unacknowledgedBytes;
  private int unacknowledgedMessages;
  private long backOffNanos = FIRST_BACK_OFF_NANOS;
  private int suggestedPort;
  private boolean timerRuns;

  /** When the link was opened, or last read from. */
  private long heardNanos;

  /** Borrows the body of the frame that accepted the login. */
  Resumer(Client client, ByteBuf in, int at, int length) {
    this.client = client;
    key = ByteBufUtil.getBytes(in, at + Integer.BYTES, length - Integer.BYTES);
  }

  void heard() {
    heardNanos = client.shard.nowNanos();
  }

  void watchLink(long limitNanos) {
    long silentNanos = client.shard.nowNanos() - heardNanos;
    if (silentNanos > limitNanos) {
      client.cutLink();
    } else if (client.isOnline() && silentNanos > limitNanos / 2) {
      client.send(Frames.PING, 0);
    }
    client.shard.after(limitNanos / 4, client, unused -> watchLink(limitNanos));
  }

  void reconnectLater() {
    Shard shard = client.shard;
    long nanos = shard.random().nextLong(backOffNanos / 2, backOffNanos);
    backOffNanos = Math.min(LONGEST_BACK_OFF_NANOS, 2 * backOffNanos);
    shard.after(nanos, client, unused -> client.connect(shard.nowNanos()));
  }

  /** The answer to a request to resume. */
  void answered(int opcode, ByteBuf in, int at, int length) {
    if (opcode == Frames.MOVE) {
      move(in, at, length);
      return;
    }
    if (opcode != Frames.RESUMED) {
      client.fault(
          opcode == Frames.CANNOT_RESUME
              ? "could not resume: " + Frames.decode(in, at)
              : "got opcode 0x%02x when it asked to resume".formatted(opcode));
      requireNonNull(client.detach()).close();
      return;
    }
    client.goOnline();
    client.shard.count(Count.RESUMES, 1);
    handled = in.getLong(at);
    key = ByteBufUtil.getBytes(in, at + Long.BYTES, length - Long.BYTES);
    backOffNanos = FIRST_BACK_OFF_NANOS;
    acknowledge();
    client.resumed(handled);
  }

  /** A frame for a client that is online. */
  void frame(int opcode, ByteBuf in, int at, int length) {
    switch (opcode) {
      case Frames.PROGRESS -> {
        progressed(in, at);
        acknowledgeInTime();
      }
      case Frames.NODES -> toldOfNodes(in, at, length);
      case Frames.MOVE -> move(in, at, length);
      case Frames.DISCONNECTED -> client.fault("lost its session: " + Frames.decode(in, at));
      case Frames.ROOM -> client.dispatch(opcode, in, at, length);
      case Frames.UNRELIABLE_MESSAGE -> client.dispatch(Frames.MESSAGE, in, at, length);
      case Frames.UNRELIABLE_CHANNEL_MESSAGE ->
          client.dispatch(Frames.CHANNEL_MESSAGE, in, at, length);
      default -> {
        since++;
        unacknowledgedBytes += length;
        unacknowledgedMessages++;
        client.dispatch(opcode, in, at, length);
      }
    }
  }

  private void move(ByteBuf in, int at, int length) {
    if (!client.outlivesLink()) {
      client.fault("was told to move to another node");
    }
    client.shard.count(Count.MOVES, 1);
    toldOfNodes(in, at, length);
    client.cutLink();
  }

  private void progressed(ByteBuf in, int at) {
    long reached = in.getLong(at);
    if (reached != position && !unacknowledged) {
      unacknowledged = true;
      unacknowledgedSinceNanos = client.shard.nowNanos();
    }
    position = reached;
    since = 0;
    handled = in.getLong(at + Long.BYTES);
  }

  /** Of a list of other nodes, keeps the first one's port. */
  private void toldOfNodes(ByteBuf in, int at, int length) {
    suggestedPort = length == 0 ? 0 : in.getInt(at + 2 + in.getUnsignedShort(at));
  }

  /** 0 if there is none. */
  int takeSuggestedPort() {
    int port = suggestedPort;
    suggestedPort = 0;
    return port;
  }

  boolean isWorthAcknowledging() {
    return unacknowledged && client.shard.nowNanos() - unacknowledgedSinceNanos >= PIGGYBACK_NANOS;
  }

  /** A busy client's acknowledgements ride on its other writes, and leave this nothing to do. */
  private void acknowledgeInTime() {
    if (!client.isOnline() || !unacknowledged) {
      return;
    }
    long nanos = nanosUntilOverdue();
    if (nanos <= 0) {
      acknowledge();
    } else if (!timerRuns) {
      timerRuns = true;
      client.shard.after(
          nanos,
          client,
          unused -> {
            timerRuns = false;
            acknowledgeInTime();
          });
    }
  }

  private void acknowledge() {
    client.write(writeAcknowledgement(Sockets.ALLOCATOR.directBuffer()));
  }

  private long nanosUntilOverdue() {
    return unacknowledgedBytes >= MAX_UNACKNOWLEDGED_BYTES
            || unacknowledgedMessages >= MAX_UNACKNOWLEDGED_MESSAGES
        ? 0
        : unacknowledgedSinceNanos + PATIENCE_NANOS - client.shard.nowNanos();
  }

  ByteBuf writeAcknowledgement(ByteBuf out) {
    unacknowledged = false;
    unacknowledgedBytes = 0;
    unacknowledgedMessages = 0;
    return Frames.begin(out, Frames.ACKNOWLEDGE, Long.BYTES).writeLong(position);
  }

  ByteBuf writeResume(ByteBuf out) {
    return Frames.begin(out, Frames.RESUME, 1 + 2 * Long.BYTES + Integer.BYTES + key.length)
        .writeByte(Frames.VERSION)
        .writeLong(position)
        .writeInt(since)
        .writeLong(handled)
        .writeBytes(key);
  }
}
