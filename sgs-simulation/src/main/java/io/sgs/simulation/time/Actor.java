package io.sgs.simulation.time;

import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;

/** What would be a thread. Like one, it sleeps until its time comes or it is woken. */
public final class Actor implements Signal {
  final Stage stage;
  final int weight;
  long dueNanos;
  long stalledUntilNanos;
  boolean running;
  boolean stopped;

  Actor(Stage stage, int weight) {
    this.stage = stage;
    this.weight = weight;
  }

  @Override
  public void wake() {
    dueNanos = 0;
  }

  public void stop() {
    stopped = true;
  }

  long readyNanos() {
    return running || stopped ? Long.MAX_VALUE : Math.max(dueNanos, stalledUntilNanos);
  }
}
