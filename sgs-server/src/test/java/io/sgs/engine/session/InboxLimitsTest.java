package io.sgs.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InboxLimitsTest {
  private static final int KIB = 1024;

  private final InboxLimits limits = new InboxLimits(128 * KIB, Long.MAX_VALUE, 2 << 20);

  @Test
  void inboxesAreSmallWhileMuchIsWaitingOnTheServer() {
    assertThat(limits.add(2048 * KIB, 128 * KIB)).as("pauses with room to spare").isFalse();

    assertThat(limits.add(KIB, 8 * KIB)).isFalse();
    assertThat(limits.add(1, 8 * KIB + 1)).isTrue();
    assertThat(limits.remove(1, 4 * KIB + 1)).isFalse();
    assertThat(limits.remove(1, 4 * KIB)).isTrue();

    assertThat(limits.remove(KIB, 64 * KIB)).as("reads again once there is room").isTrue();
  }
}
