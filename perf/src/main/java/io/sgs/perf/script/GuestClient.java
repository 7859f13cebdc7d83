package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;

/** Idles in a game whose messages it does not know. Its proof of life is a confirmed logout. */
public class GuestClient extends Client {
  private long logoutNanos;

  GuestClient(Shard shard, int number) {
    super(shard, number);
  }

  @Override
  protected void finish() {
    logoutNanos = shard.nowNanos();
    send(Frames.LOGOUT, 0);
    shard.count(Count.OWED, 1);
  }

  @Override
  protected void loggedOut() {
    if (logoutNanos == 0) {
      super.loggedOut();
      return;
    }
    shard.completed(logoutNanos);
    requireNonNull(detach()).close();
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {}

  @Override
  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {}

  @Override
  protected void joined(long channelId, String channel) {}

  @Override
  protected void left(long channelId) {}
}
