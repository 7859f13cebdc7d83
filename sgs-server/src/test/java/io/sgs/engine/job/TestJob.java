package io.sgs.engine.job;

import io.sgs.app.AppContext;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A job that calls a stand-in for the outside world, and notes its callback in the journal. */
class TestJob implements Job<String> {
  interface Endpoint {
    String call(String key) throws Exception;
  }

  /** By queue. Static, because the outside world outlives a server. */
  static final Map<String, Endpoint> ENDPOINTS = new ConcurrentHashMap<>();

  private static final long serialVersionUID = 1;

  private final String queue;
  int maxAttempts = Job.super.maxAttempts();
  Duration timeLimit = Job.super.timeLimit();
  Duration backoff;

  TestJob(String queue) {
    this.queue = queue;
  }

  String submitTo(TestWorld world) {
    return world.call(this::submit);
  }

  String submit() {
    return AppContext.getManager(Jobs.class).submit(this);
  }

  @Override
  public String run(String key) throws Exception {
    return ENDPOINTS.get(queue).call(key);
  }

  @Override
  public void succeeded(String result) {
    Journal.add(queue + ": " + result);
  }

  @Override
  public void failed(Throwable cause) {
    Journal.add(queue + " failed: " + cause.getMessage());
  }

  @Override
  public int maxAttempts() {
    return maxAttempts;
  }

  @Override
  public Duration timeLimit() {
    return timeLimit;
  }

  @Override
  public Duration backoff(int failures) {
    return backoff == null ? Job.super.backoff(failures) : backoff;
  }

  @Override
  public String queue() {
    return queue;
  }
}
