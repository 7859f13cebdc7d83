package io.sgs.engine.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import org.jspecify.annotations.Nullable;

/**
 * Applies the partial-frame deadline and budget to an unfinished frame that one of Netty's decoders
 * holds. An instance exists only while there is such a frame.
 */
public final class PartialInput implements ConnectionWatch.Listener {
  private final Channel channel;
  private final ProtocolContext context;
  private final ConnectionWatch watch;

  private PartialInput(Channel channel, ProtocolContext context) {
    this.channel = channel;
    this.context = context;
    watch = context.watch(this);
    watch.setDeadline(context.partialFrameTimeout());
  }

  /**
   * Accounts for what a decoder holds. Call this after each run of reads, and pass the result to
   * the next call.
   *
   * @param held the decoder's buffer, which is only borrowed
   */
  public static @Nullable PartialInput update(
      @Nullable PartialInput last, Channel channel, ProtocolContext context, ByteBuf held) {
    if (!held.isReadable() || !channel.isActive()) {
      end(last);
      return null;
    }
    PartialInput partial = last == null ? new PartialInput(channel, context) : last;
    partial.watch.setHeldBytes(held.capacity());
    return partial;
  }

  /** Stops watching, because the frame is finished or the decoder has been removed. */
  public static void end(@Nullable PartialInput partial) {
    if (partial != null) {
      partial.watch.close();
    }
  }

  @Override
  public void deadlinePassed() {
    if (channel.config().isAutoRead()) {
      shed();
    } else {
      watch.setDeadline(context.partialFrameTimeout()); // The server has paused, not the client.
    }
  }

  @Override
  public void shed() {
    LoopContext.closeAtOnce(channel);
  }
}
