package io.sgs.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.postgres.OnPostgres;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
@Tag("slow")
class ResumeOnPostgresTest extends ResumeTest {
  /** Not a test here. A database tells a restore by other means, which RestoreTest covers. */
  @Override
  void clientAheadOfARestoredStoreIsTurnedAwayHoweverManyBootsLater() {}

  @Test
  void refusedTransactionsLeaveNoGapAndNoRepeat() {
    var random = new Random(3);
    OnPostgres.refuse(world, transaction -> random.nextInt(3) == 0);
    var expected = new ArrayList<String>();
    for (int i = 0; i < 200; i++) {
      ann.sendUnsettled("m" + i);
      expected.add("re m" + i);
      if (i % 17 == 0) {
        crash(ann);
      }
      if (i % 7 == 0) {
        ann.resume();
      }
    }
    ann.resume();

    assertThat(ann.heard()).filteredOn(line -> !line.equals("resumed")).isEqualTo(expected);
  }
}
