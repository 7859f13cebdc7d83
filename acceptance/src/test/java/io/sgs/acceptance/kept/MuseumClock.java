package io.sgs.acceptance.kept;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives a museum's servers the same dates in every run. On the real date, a kept world's reset
 * code, tickets, seasons and idempotency keys would have expired before a test could read them.
 */
final class MuseumClock implements Clock {
  static final Instant FOUNDED = Instant.parse("2030-01-01T12:00:00Z");

  /** The writer skips two days, and then has ten minutes. A reset code lasts for fifteen. */
  static final Instant REOPENED = Instant.parse("2030-01-03T12:10:00Z");

  private final AtomicLong aheadMillis;

  MuseumClock(Instant now) {
    aheadMillis = new AtomicLong(now.toEpochMilli() - System.currentTimeMillis());
  }

  Node start(Path settings) throws IOException {
    return Node.startOnClock(Config.load(settings, new Properties()), this);
  }

  void skipADay() {
    aheadMillis.addAndGet(Duration.ofDays(1).toMillis());
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public long wallMillis() {
    return System.currentTimeMillis() + aheadMillis.get();
  }
}
