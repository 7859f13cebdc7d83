package io.sgs.perf.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransfersTest {
  /** The weights of 100,000 accounts under a skew of 1.5 add up to 2.606. */
  @ParameterizedTest
  @CsvSource({
    "100000, 0, 50000, 0.5",
    "100000, 1.5, 1, 0.384",
    "100000, 1.5, 10, 0.766",
    "2, 3, 1, 0.889"
  })
  void firstAccountsPayTheirShareAndNeverToThemselves(
      int accounts, double skew, int first, double share) {
    var transfers = Transfers.among(accounts, skew);

    List<Payment> chosen =
        IntStream.range(0, 20_000).mapToObj(i -> transfers.get(i % 64, i / 64)).toList();

    assertThat(
            (double) chosen.stream().filter(each -> each.payer() < first).count() / chosen.size())
        .isCloseTo(share, within(0.01));
    assertThat(chosen).noneMatch(each -> each.payer() == each.payee() || each.payee() >= accounts);
  }
}
