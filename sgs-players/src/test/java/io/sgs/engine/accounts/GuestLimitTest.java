package io.sgs.engine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuestLimitTest {
  private long nowNanos = Long.MAX_VALUE - 5;
  private final GuestLimit limit = new GuestLimit(2, () -> nowNanos);

  private boolean take(String address) {
    return limit.tryTake(InetAddresses.forString(address));
  }

  @Test
  void anAllowanceRefillsSteadily() {
    assertThat(List.of(take("192.0.2.1"), take("192.0.2.1"), take("192.0.2.1"), take("192.0.2.2")))
        .containsExactly(true, true, false, true);

    nowNanos += Duration.ofMinutes(30).toNanos() - 1;
    assertThat(take("192.0.2.1")).isFalse();
    nowNanos++;
    assertThat(List.of(take("192.0.2.1"), take("192.0.2.1"))).containsExactly(true, false);
  }

  @Test
  void anIpv6NetworkIsOneAddress() {
    assertThat(
            List.of(
                take("2001:db8::1"),
                take("2001:db8::2"),
                take("2001:db8::3"),
                take("2001:db8:1::1")))
        .containsExactly(true, true, false, true);
  }
}
