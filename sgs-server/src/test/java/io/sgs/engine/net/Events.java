package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What other threads reported, in order, for a test to wait on. */
public final class Events {
  public static final long PATIENCE_SECONDS = 30;

  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

  public void add(String event) {
    events.add(event);
  }

  /** Takes what has been reported so far. */
  public List<String> drain() {
    List<String> taken = new ArrayList<>();
    events.drainTo(taken);
    return taken;
  }

  /** Waits for the next one, and returns null if none comes. */
  public String next() throws InterruptedException {
    return events.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  /** Waits for exactly these to come next. */
  public void expect(String... expected) throws InterruptedException {
    for (String event : expected) {
      assertThat(next()).isEqualTo(event);
    }
  }
}
