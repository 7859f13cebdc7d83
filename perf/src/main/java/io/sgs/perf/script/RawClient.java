package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;

/**
 * Sends requests in raw bytes. A request is its arguments and a {@link Stamp}, and its reply is a
 * result and the same stamp. Each reply must come once and in order. This class by itself is an
 * echo.
 */
public class RawClient extends RequestClient {
  private final int argumentBytes;
  private final int resultBytes;
  private int sent;
  private int answered;

  protected RawClient(Shard shard, int number) {
    this(shard, number, 0, 0);
  }

  protected RawClient(Shard shard, int number, int argumentBytes, int resultBytes) {
    super(shard, number);
    this.argumentBytes = argumentBytes;
    this.resultBytes = resultBytes;
  }

  protected void writeArguments(ByteBuf out, int sequence) {}

  protected void checkResult(ByteBuf in, int at, int sequence) {}

  @Override
  protected final void request(long dueNanos) {
    int stampBytes = shard.shape().messageBytes();
    ByteBuf out = send(Frames.MESSAGE, argumentBytes + stampBytes);
    writeArguments(out, sent);
    Stamp.write(out, number(), sent++, dueNanos, stampBytes);
    shard.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    int stampBytes = shard.shape().messageBytes();
    int stampAt = at + resultBytes;
    if (length != resultBytes + stampBytes || !Stamp.isIntact(in, stampAt, number(), stampBytes)) {
      fault(Stamp.DAMAGED);
    } else if (inSequence("reply", answered, Stamp.sequence(in, stampAt))) {
      checkResult(in, at, answered++);
      shard.completed(Stamp.dueNanos(in, stampAt));
      answered();
    }
  }
}
