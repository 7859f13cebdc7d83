package io.sgs.perf.generator;

import io.netty.buffer.ByteBuf;

/** One connection, carrying Darkstar frames. Used on its shard's thread only. */
public interface Link {
  /** Takes {@code frames} and sends them now. */
  void write(ByteBuf frames);

  void close();

  /** Closes abruptly, as a crashed peer's system would. */
  void reset();
}
