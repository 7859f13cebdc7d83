package io.sgs.protocol;

/** What the client of a {@link ResumableLink} does. Its plain messages are the reliable ones. */
public interface ResumableInput extends SessionInput {
  /** As {@link #message}, but not counted, so the client never sends it again. */
  void unreliableMessage(byte[] payload);

  /** As {@link #unreliableMessage}, for a channel. */
  void unreliableChannelMessage(long channelId, byte[] payload);

  /** The client has everything up to a position that {@link ResumableLink#progress} gave it. */
  void acknowledge(long position);

  /** The client wants a sign of life. {@link ResumableLink#progress} follows. */
  void ping();
}
