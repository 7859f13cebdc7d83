package io.sgs.engine.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import org.jspecify.annotations.Nullable;

/**
 * Puts what one of Netty's decoders holds of an unfinished frame under the partial-frame deadline
 * and budget. It exists only while there is such a frame.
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
   * Call it after each run of reads, and keep the result for the next.
   *
   * @param held borrowed: the decoder's buffer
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

  /** The frame is finished, or the decoder gone. */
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
      watch.setDeadline(context.partialFrameTimeout()); // it is we who are not reading
    }
  }

  @Override
  public void shed() {
    LoopContext.closeAtOnce(channel);
  }
}
