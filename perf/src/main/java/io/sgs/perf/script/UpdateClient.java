package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Lane;

/** Expects its stored hero's experience to rise by exactly one with each request. */
final class UpdateClient extends EchoClient {
  private long experience;

  UpdateClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  int resultBytes() {
    return Long.BYTES;
  }

  @Override
  void checkResult(ByteBuf in, int at, int sequence) {
    long reported = in.getLong(at);
    // The hero may be left from an earlier run against the same server.
    if (sequence > 0) {
      inSequence("experience", experience + 1, reported);
    }
    experience = reported;
  }
}
