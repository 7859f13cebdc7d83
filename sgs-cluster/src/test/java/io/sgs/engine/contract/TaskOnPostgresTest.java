package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class TaskOnPostgresTest extends TaskTest {
  // Not tests here: each makes thousands of commits, one at a time, which takes too long.

  @Override
  void moreTasksThanFitInMemoryEachRunOnceAndOnTime() {}

  @Override
  void tasksThatNeverRestStarveNobody() {}
}
