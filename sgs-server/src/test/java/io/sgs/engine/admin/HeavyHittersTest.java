package io.sgs.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeavyHittersTest {
  private static final class Count implements HeavyHitters.Score<Count> {
    long value;

    @Override
    public long weight() {
      return value;
    }

    @Override
    public void add(Count other) {
      value += other.value;
    }
  }

  private long nowNanos;
  private final HeavyHitters<Integer, Count> leaders =
      new HeavyHitters<>(Count::new, () -> nowNanos);

  @Test
  void aHeavyKeyOutlastsAFloodOfLightOnes() {
    leaders.update(-1, count -> count.value += 2);
    for (int key = 0; key < 10 * HeavyHitters.MAX_KEYS; key++) {
      leaders.update(key, count -> count.value++);
    }

    assertThat(leaders.top(Integer.MAX_VALUE)).hasSizeLessThanOrEqualTo(HeavyHitters.MAX_KEYS);
    assertThat(leaders.top(1).get(0).getKey()).isEqualTo(-1);
  }

  @Test
  void aScoreCountsForItsOwnPeriodAndTheNext() {
    leaders.update(1, count -> count.value += 5);
    nowNanos = 2 * HeavyHitters.PERIOD_NANOS - 1;
    leaders.update(1, count -> count.value++);
    assertThat(leaders.top(1).get(0).getValue().value).isEqualTo(6);
    nowNanos++;
    assertThat(leaders.top(1).get(0).getValue().value).isOne();
    nowNanos += HeavyHitters.PERIOD_NANOS;
    assertThat(leaders.top(1)).isEmpty();
  }
}
