package io.sgs.wire;

/**
 * What a session's link also implements if it can send past its stream, whether or not that is
 * writable. Each method returns false, having sent nothing, if the stream must carry the payload.
 */
public interface DatagramOutput {
  boolean offerMessage(byte[] payload);

  boolean offerChannelMessage(long channelId, byte[] payload);

  boolean offerRoomPacket(byte[] packet);
}
