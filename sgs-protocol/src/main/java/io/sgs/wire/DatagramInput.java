package io.sgs.wire;

/**
 * Takes what a session's client sends as datagrams, on its link's executor. Datagrams cannot be
 * paused as a stream can, so each method drops what the session has no room or allowance for.
 */
public interface DatagramInput {
  void messageDatagram(byte[] payload);

  void channelDatagram(long channelId, byte[] payload);

  void roomDatagram(byte[] packet);
}
