package io.sgs.protocol.darkstar;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.StreamLink;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.Frames;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.NodeAddresses;
import io.sgs.wire.Opcodes;
import io.sgs.wire.PathSupport;
import io.sgs.wire.ResumeFrames;
import io.sgs.wire.WireStrings;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection that speaks in frames. */
class DarkstarLink extends StreamLink implements ResumableLink, PathSupport, Frames.Handler {
  private static final SecureRandom KEYS = new SecureRandom();
  private static final int KEY_BYTES = 16;

  private boolean wantsDisconnectReason;
  private boolean resumable;
  private boolean awaitingResume;
  private volatile boolean takesPaths; // The first frame sets it.

  DarkstarLink(Channel channel, ProtocolContext context) {
    super(channel, context);
  }

  @Override
  protected boolean decode(ByteBuf in) {
    try {
      return Frames.read(in, this);
    } catch (MalformedFrameException e) {
      reject(requireNonNull(e.getMessage()));
      return false;
    }
  }

  @Override
  public void frame(int opcode, ByteBuf body) {
    SessionInput input = input();
    if (input == null) {
      firstFrame(opcode, body);
      return;
    }
    switch (opcode) {
      case Opcodes.MESSAGE -> input.message(Frames.readRest(body));
      case Opcodes.CHANNEL_MESSAGE ->
          input.channelMessage(ChannelIds.readPrefixed(body), Frames.readRest(body));
      case Opcodes.ROOM -> input.roomPacket(Frames.readRest(body));
      case Opcodes.LOGOUT -> input.logout();
      default -> resumableFrame(opcode, body, input);
    }
  }

  private void resumableFrame(int opcode, ByteBuf body, SessionInput any) {
    if (!(any instanceof ResumableInput input)) {
      rejectAfterLogin(opcode);
      return;
    }
    switch (opcode) {
      case Opcodes.UNRELIABLE_MESSAGE -> input.unreliableMessage(Frames.readRest(body));
      case Opcodes.UNRELIABLE_CHANNEL_MESSAGE ->
          input.unreliableChannelMessage(ChannelIds.readPrefixed(body), Frames.readRest(body));
      case Opcodes.ACKNOWLEDGE -> input.acknowledge(Frames.readLong(body));
      case Opcodes.PING -> input.ping();
      default -> rejectAfterLogin(opcode);
    }
  }

  private void rejectAfterLogin(int opcode) {
    reject("Opcode 0x%02x is not allowed after a login.".formatted(opcode));
  }

  private void firstFrame(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.LOGIN -> readLogin(body);
      case Opcodes.RELOCATE ->
          closeWith(Opcodes.RELOCATE_REFUSED, "No session is moving here. Log in again.");
      case Opcodes.RECONNECT -> readResume(body);
      default -> reject("Opcode 0x%02x is not allowed before a login.".formatted(opcode));
    }
  }

  private void readLogin(ByteBuf body) {
    readVersion(body);
    String name;
    char[] password;
    try {
      name = WireStrings.read(body);
      password = WireStrings.read(body).toCharArray();
    } catch (MalformedFrameException e) {
      closeWith(Opcodes.LOGIN_REFUSED, "The name or the password is malformed. " + e.getMessage());
      return;
    }
    int features = body.isReadable() ? Frames.readByte(body) : 0;
    if (body.isReadable()) {
      reject("The login has bytes after its feature byte.");
      return;
    }
    wantsDisconnectReason = (features & Frames.FEATURE_DISCONNECT_REASON) != 0;
    resumable = (features & Frames.FEATURE_RESUME) != 0;
    takesPaths = (features & Frames.FEATURE_PATHS) != 0;
    var credentials = new NamePasswordCredentials(name, password, remoteAddress());
    if (resumable) {
      enter(gateway -> gateway.loginResumable(this, credentials));
    } else {
      login(credentials);
    }
  }

  private void readResume(ByteBuf body) {
    takesPaths = readVersion(body) == ResumeFrames.VERSION_WITH_PATHS;
    if (body.readableBytes() < ResumeFrames.CURSOR_BYTES) {
      closeWith(Opcodes.RECONNECT_REFUSED, "The session cannot be resumed. Log in again.");
      return;
    }
    long position = body.readLong();
    int receivedSince = body.readInt();
    long handled = body.readLong();
    var request = new ResumeRequest(Frames.readRest(body), position, receivedSince, handled);
    resumable = true;
    awaitingResume = true;
    enter(gateway -> gateway.resume(this, request));
  }

  private static int readVersion(ByteBuf body) {
    int version = Frames.readByte(body);
    if (version < Frames.OLDEST_VERSION || version > Frames.VERSION) {
      throw new MalformedFrameException("Protocol version " + version + " is unknown. Use 4 or 5.");
    }
    return version;
  }

  @Override
  public boolean takesPaths() {
    return takesPaths;
  }

  @Override
  public void accepted(byte[] key, Duration grace) {
    ResumeFrames.writeAccepted(output(0), (int) grace.toMillis(), key);
  }

  @Override
  public void resumed(byte[] key, long handled) {
    awaitingResume = false;
    ResumeFrames.writeResumed(output(0), handled, key);
  }

  @Override
  public void progress(long position, long handled) {
    ResumeFrames.writeProgress(output(0), position, handled);
  }

  @Override
  public void ended(String reason) {
    closeWith(awaitingResume ? Opcodes.RECONNECT_REFUSED : Opcodes.DISCONNECTED, reason);
  }

  @Override
  public void otherNodes(List<InetSocketAddress> nodes) {
    NodeAddresses.writeFrame(output(0), Opcodes.NODES, nodes);
  }

  @Override
  public void moveTo(List<InetSocketAddress> nodes) {
    NodeAddresses.writeFrame(output(0), Opcodes.MOVE, nodes);
    closeAfterFlush();
  }

  @Override
  public void loginRedirected(InetSocketAddress node) {
    NodeAddresses.writeFrame(output(0), Opcodes.LOGIN_REDIRECT, List.of(node));
    closeAfterFlush();
  }

  @Override
  public void loginAccepted() {
    byte[] key = new byte[KEY_BYTES];
    KEYS.nextBytes(key);
    Frames.writeBytes(output(Frames.HEADER_BYTES + KEY_BYTES), Opcodes.LOGIN_ACCEPTED, key);
  }

  @Override
  public void loginRefused(String reason) {
    closeWith(Opcodes.LOGIN_REFUSED, reason);
  }

  @Override
  public void message(byte[] payload, Delivery delivery) {
    int opcode = isCounted(delivery) ? Opcodes.MESSAGE : Opcodes.UNRELIABLE_MESSAGE;
    Frames.writeBytes(output(Frames.HEADER_BYTES + payload.length), opcode, payload);
  }

  @Override
  public void joined(ChannelInfo channel) {
    ByteBuf out = output(Frames.MAX_OVERHEAD_BYTES + channel.name().length());
    Frames.writeJoined(out, channel.name(), channel.id());
  }

  @Override
  public void left(ChannelInfo channel) {
    Frames.writeLeft(output(Frames.MAX_OVERHEAD_BYTES), channel.id());
  }

  @Override
  public void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    ByteBuf out = output(Frames.MAX_OVERHEAD_BYTES + payload.length);
    int opcode = isCounted(delivery) ? Opcodes.CHANNEL_MESSAGE : Opcodes.UNRELIABLE_CHANNEL_MESSAGE;
    Frames.writeChannelHeader(out, opcode, channel.id(), payload.length).writeBytes(payload);
  }

  @Override
  public void roomPacket(byte[] packet) {
    Frames.writeBytes(output(Frames.HEADER_BYTES + packet.length), Opcodes.ROOM, packet);
  }

  /** A client that cannot resume gets everything in Darkstar's frames. */
  private boolean isCounted(Delivery delivery) {
    return !resumable || delivery.supportsDelivery(Delivery.UNORDERED_RELIABLE);
  }

  @Override
  public void loggedOut() {
    Frames.writeEmpty(output(Frames.HEADER_BYTES), Opcodes.LOGGED_OUT);
    closeAfterFlush();
  }

  @Override
  public void disconnected(@Nullable String reason) {
    // To a resumable client, a reason would mean that its session is over, and only its link is.
    if (wantsDisconnectReason && !resumable && reason != null) {
      closeWith(Opcodes.DISCONNECTED, reason);
    } else {
      closeAfterFlush();
    }
  }

  private void closeWith(int opcode, String reason) {
    Frames.writeReason(output(Frames.HEADER_BYTES + WireStrings.size(reason)), opcode, reason);
    closeAfterFlush();
  }
}
