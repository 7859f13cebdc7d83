package io.sgs.protocol.darkstar;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.sgs.app.Delivery;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ProtocolContext;
import io.sgs.wire.ChannelIds;
import io.sgs.wire.DatagramFrames;
import io.sgs.wire.DatagramInput;
import io.sgs.wire.DatagramOutput;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.Opcodes;

/**
 * A link whose connection also has datagrams. They carry what may be both lost and overtaken, so
 * {@link Delivery#ORDERED_UNRELIABLE} stays on the stream.
 */
final class DatagramLink extends DarkstarLink implements DatagramOutput {
  private final DatagramPath path;

  private DatagramLink(Channel channel, DatagramPath path, ProtocolContext context) {
    super(channel, context);
    this.path = path;
  }

  static DatagramLink over(Channel channel, DatagramPath path, ProtocolContext context) {
    var link = new DatagramLink(channel, path, context);
    path.onDatagram(link::datagram);
    return link;
  }

  private void datagram(int opcode, ByteBuf body) {
    if (!DatagramFrames.mayBeLost(opcode, body, DatagramFrames.ROOM_INPUT)) {
      reject(
          "A frame with opcode 0x%02x came as a datagram. Send it on the stream."
              .formatted(opcode));
    } else if (input() instanceof DatagramInput session) {
      try {
        switch (opcode) {
          case Opcodes.ROOM -> session.roomDatagram(Frames.readRest(body));
          case Opcodes.UNRELIABLE_MESSAGE -> session.messageDatagram(Frames.readRest(body));
          default -> session.channelDatagram(ChannelIds.readPrefixed(body), Frames.readRest(body));
        }
      } catch (MalformedFrameException e) {
        reject(requireNonNull(e.getMessage()));
      }
    }
  }

  @Override
  public void message(byte[] payload, Delivery delivery) {
    if (delivery != Delivery.UNRELIABLE || !offerMessage(payload)) {
      super.message(payload, delivery);
    }
  }

  @Override
  public void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    if (delivery != Delivery.UNRELIABLE || !offerChannelMessage(channel.id(), payload)) {
      super.channelMessage(channel, payload, delivery);
    }
  }

  @Override
  public void roomPacket(byte[] packet) {
    if (!offerRoomPacket(packet)) {
      super.roomPacket(packet);
    }
  }

  @Override
  public boolean offerMessage(byte[] payload) {
    return offer(Opcodes.UNRELIABLE_MESSAGE, Unpooled.wrappedBuffer(payload));
  }

  @Override
  public boolean offerChannelMessage(long channelId, byte[] payload) {
    return path.fits(payload.length)
        && offer(
            Opcodes.UNRELIABLE_CHANNEL_MESSAGE,
            DatagramFrames.channelBody(channelId, Unpooled.wrappedBuffer(payload)));
  }

  @Override
  public boolean offerRoomPacket(byte[] packet) {
    return packet[0] == DatagramFrames.ROOM_STATE
        && offer(Opcodes.ROOM, Unpooled.wrappedBuffer(packet));
  }

  private boolean offer(int opcode, ByteBuf body) {
    boolean fits = path.fits(body.readableBytes());
    if (fits) {
      path.sendDatagram(opcode, body);
    }
    return fits;
  }
}
