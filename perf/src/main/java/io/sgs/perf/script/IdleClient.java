package io.sgs.perf.script;

import io.sgs.perf.generator.Lane;

/** Says nothing until the end, and then proves that the server still answers it. */
final class IdleClient extends EchoClient {
  IdleClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  protected void start() {}

  @Override
  protected void finish() {
    request(lane.nowNanos());
  }
}
