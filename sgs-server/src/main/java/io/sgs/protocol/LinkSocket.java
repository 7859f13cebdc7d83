package io.sgs.protocol;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.nio.channels.NotYetConnectedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a {@link StreamLink} asks of its channel, below the pipeline. Event loop only. */
// Netty reports a failed write or close through the pipeline, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class LinkSocket {
  private static final Logger log = LoggerFactory.getLogger(LinkSocket.class);

  private LinkSocket() {}

  /** Each direction can end, or fail, while the other still has bytes worth having. */
  static void separateDirections(Channel channel) {
    channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
    channel.config().setAutoClose(!(channel instanceof DuplexChannel));
  }

  static boolean canSend(Channel channel) {
    return channel.unsafe().outboundBuffer() != null && channel.isActive();
  }

  /** What has been flushed, and the socket has not taken. */
  static long waitingBytes(Channel channel) {
    ChannelOutboundBuffer queue = channel.unsafe().outboundBuffer();
    return queue == null ? 0 : queue.totalPendingWriteBytes();
  }

  /**
   * Runs {@code action}, in a later task, once no bytes are waiting. An empty write completes when
   * all before it have, so only a slow client costs a promise.
   */
  static void whenCaughtUp(Channel channel, Runnable action) {
    Runnable check =
        () -> {
          if (waitingBytes(channel) > 0) {
            whenCaughtUp(channel, action); // more was flushed behind the write that we waited for
          } else {
            action.run();
          }
        };
    channel
        .writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(taken -> channel.eventLoop().execute(check));
  }

  /** Sends the end of the stream and goes on reading, or closes if the channel cannot do that. */
  static void endOutput(Channel channel) {
    if (channel instanceof DuplexChannel socket) {
      socket
          .shutdownOutput()
          .addListener(
              ended -> {
                if (!ended.isSuccess()) {
                  close(channel);
                }
              });
    } else {
      close(channel);
    }
  }

  /** Passes by the pipeline, where the link would make it an orderly close again. */
  static void close(Channel channel) {
    channel.unsafe().close(channel.unsafe().voidPromise());
  }

  /** Closes, and also frees what the kernel holds for a peer that does not read. */
  static void reset(Channel channel) {
    if (channel.isActive()) {
      try {
        channel.config().setOption(ChannelOption.SO_LINGER, 0);
      } catch (ChannelException e) {
        log.debug("Cannot reset the connection from {}", channel.remoteAddress(), e);
      }
    }
    close(channel);
  }

  /** Whether the peer or the network is to blame, and not the server. */
  static boolean isFailure(Throwable cause) {
    return cause instanceof IOException
        || (cause instanceof DecoderException && cause.getCause() instanceof IOException)
        || cause instanceof NotYetConnectedException;
  }
}
