package io.sgs.launcher.dev;

import static io.sgs.launcher.dev.DevClock.LONGEST_GAP_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DevClockTest {
  private static final long MINUTE = 60_000_000_000L;

  private long systemNanos;
  private boolean debugged;
  private final DevClock clock = new DevClock(() -> systemNanos, () -> debugged);

  private long stepAfter(long nanos) {
    long before = clock.nanoTime();
    systemNanos += nanos;
    return clock.nanoTime() - before;
  }

  @Test
  void aLongGapIsLeftOutOnlyUnderADebugger() {
    assertThat(stepAfter(MINUTE)).isEqualTo(MINUTE);
    debugged = true;
    assertThat(stepAfter(LONGEST_GAP_NANOS)).isEqualTo(LONGEST_GAP_NANOS);
    assertThat(clock.pausedNanos()).isZero();
    assertThat(stepAfter(MINUTE)).isEqualTo(LONGEST_GAP_NANOS);
  }

  @Test
  void aPauseThatEndsWithTheDebuggerLeavingIsLeftOut() {
    debugged = true;
    long before = clock.nanoTime();
    systemNanos += MINUTE;
    debugged = false;
    assertThat(clock.nanoTime() - before).isEqualTo(LONGEST_GAP_NANOS);
  }
}
