package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import java.time.Duration;

/** Closes a connection that passes a limit, for when there is nothing to tell its client. */
final class CloseAtLimit implements ConnectionWatch.Listener {
  private final Channel channel;

  private CloseAtLimit(Channel channel) {
    this.channel = channel;
  }

  /** Closes the connection after {@code time}, unless the watch is closed first. */
  static ConnectionWatch after(Duration time, Channel channel, ProtocolContext context) {
    ConnectionWatch watch = context.watch(new CloseAtLimit(channel));
    watch.setDeadline(time);
    return watch;
  }

  @Override
  public void deadlinePassed() {
    LoopContext.closeAtOnce(channel);
  }

  @Override
  public void shed() {
    LoopContext.closeAtOnce(channel);
  }
}
