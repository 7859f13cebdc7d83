package io.sgs.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.Journal;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
@Tag("slow")
class JobsOnPostgresTest extends JobsTest {
  @Test
  void aRefusedSubmissionRunsNothingAndARefusedCallbackRunsAgain() {
    var writes = new AtomicInteger();
    // Refuses the first try of both the submission and the callback.
    OnPostgres.refuse(world, txn -> !txn.writes().isEmpty() && writes.incrementAndGet() % 2 == 1);
    String key = new TestJob("bank").submitTo(world);
    assertThat(writes).hasValue(4);
    assertThat(calls).containsExactly(key);
    assertThat(Journal.of(world)).containsExactly("bank: paid");
  }
}
