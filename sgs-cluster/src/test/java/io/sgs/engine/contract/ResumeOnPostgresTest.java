package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class ResumeOnPostgresTest extends ResumeTest {
  /** Not a test here. A database tells a restore by other means, which RestoreTest covers. */
  @Override
  void clientAheadOfARestoredStoreIsTurnedAwayHoweverManyBootsLater() {}
}
