package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class BindingOnPostgresTest extends BindingTest {
  @Override
  TestWorld onDisk(Path root) {
    return TestWorld.manual();
  }
}
