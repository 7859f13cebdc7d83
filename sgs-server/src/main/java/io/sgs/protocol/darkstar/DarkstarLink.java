package io.sgs.protocol.darkstar;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.StreamLink;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.Frames;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.Opcodes;
import io.sgs.wire.WireStrings;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** One connection that speaks in frames. */
final class DarkstarLink extends StreamLink implements Frames.Handler {
  private static final SecureRandom KEYS = new SecureRandom();
  private static final int KEY_BYTES = 16;

  private boolean wantsDisconnectReason;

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
      case Opcodes.LOGOUT -> input.logout();
      default -> reject("Opcode 0x%02x is not allowed after a login.".formatted(opcode));
    }
  }

  private void firstFrame(int opcode, ByteBuf body) {
    switch (opcode) {
      case Opcodes.LOGIN -> readLogin(body);
      case Opcodes.RELOCATE ->
          closeWith(Opcodes.RELOCATE_REFUSED, "No session is moving here. Log in again.");
      case Opcodes.RECONNECT ->
          closeWith(Opcodes.RECONNECT_REFUSED, "The session cannot be resumed. Log in again.");
      default -> reject("Opcode 0x%02x is not allowed before a login.".formatted(opcode));
    }
  }

  private void readLogin(ByteBuf body) {
    int version = Frames.readByte(body);
    if (version < Frames.OLDEST_VERSION || version > Frames.VERSION) {
      reject("Protocol version " + version + " is unknown. Use 4 or 5.");
      return;
    }
    String name = WireStrings.read(body);
    char[] password = WireStrings.read(body).toCharArray();
    int features = body.isReadable() ? Frames.readByte(body) : 0;
    if (body.isReadable()) {
      reject("The login has bytes after its feature byte.");
      return;
    }
    wantsDisconnectReason = (features & Frames.FEATURE_DISCONNECT_REASON) != 0;
    login(new NamePasswordCredentials(name, password, remoteAddress()));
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
    Frames.writeBytes(output(Frames.HEADER_BYTES + payload.length), Opcodes.MESSAGE, payload);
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
    Frames.writeChannelHeader(out, channel.id(), payload.length).writeBytes(payload);
  }

  @Override
  public void loggedOut() {
    Frames.writeEmpty(output(Frames.HEADER_BYTES), Opcodes.LOGGED_OUT);
    closeAfterFlush();
  }

  @Override
  public void disconnected(@Nullable String reason) {
    if (wantsDisconnectReason && reason != null) {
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
