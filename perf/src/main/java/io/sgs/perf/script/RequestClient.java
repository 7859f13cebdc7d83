package io.sgs.perf.script;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Shard;

/** Sends requests: at the load's rate in an open loop, or else a fixed number in flight. */
public abstract class RequestClient extends Client {
  protected RequestClient(Shard shard, int number) {
    super(shard, number);
  }

  /** Sends one request, which is timed from {@code dueNanos}. */
  protected abstract void request(long dueNanos);

  @Override
  protected void start() {
    Shape shape = shard.shape();
    if (shape.rate() > 0) {
      shard.pace(this, shape.periodNanos(), this::request);
    } else {
      for (int i = 0; i < shape.inFlight(); i++) {
        request(shard.nowNanos());
      }
    }
  }

  /** A reply has been checked and counted. */
  protected void answered() {
    if (shard.isRunning() && shard.shape().rate() == 0) {
      request(shard.nowNanos());
    }
  }
}
