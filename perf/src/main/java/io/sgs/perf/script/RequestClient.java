package io.sgs.perf.script;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.generator.Shape;

/** Sends requests: at the load's rate in an open loop, or else a fixed number in flight. */
public abstract class RequestClient extends Client {
  protected RequestClient(Lane lane, int number) {
    super(lane, number);
  }

  /** Sends one request, which is timed from {@code dueNanos}. */
  protected abstract void request(long dueNanos);

  @Override
  protected void start() {
    Shape shape = lane.shape();
    if (shape.rate() > 0) {
      lane.pace(this, shape.periodNanos(), this::request);
    } else {
      for (int i = 0; i < shape.inFlight(); i++) {
        request(lane.nowNanos());
      }
    }
  }

  /** A reply has been checked and counted. */
  protected void answered() {
    if (lane.isRunning() && lane.shape().rate() == 0) {
      request(lane.nowNanos());
    }
  }
}
