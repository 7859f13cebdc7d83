package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EmptyRangesTest {
  private final EmptyRanges empty = new EmptyRanges();

  private static Key key(long number) {
    return Key.of(Space.TIMER, number);
  }

  private void write(long number) {
    empty.written(List.of(new Version(key(number), new byte[0])));
  }

  @Test
  void aWriteThatASearchDidNotSeeEndsItsRange() {
    Key end =
        empty.search(
            new KeyRange(key(0), key(100)),
            range -> {
              write(40);
              return range.to();
            });

    assertThat(end).isEqualTo(key(40));
    assertThat(empty.skip(key(0))).isEqualTo(key(40));
    assertThat(empty.skip(key(40))).isEqualTo(key(40));
  }

  @Test
  void splintersAreForgottenBeforeARangeThatScansUse() {
    empty.search(new KeyRange(key(0), key(10)), KeyRange::to);
    empty.search(new KeyRange(key(20), key(Long.MAX_VALUE)), KeyRange::to);

    for (int i = 0; i < 50_000; i++) {
      write(100 + 2 * i);
      assertThat(empty.skip(key(0))).isEqualTo(key(10));
    }

    assertThat(empty.skip(key(101))).isEqualTo(key(101));
  }
}
