package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class SerializableOnPostgresTest extends Serializability {
  @Override
  TestWorld open(Path root, String... settings) {
    return TestWorld.on(OnPostgres.newWorld(), false, settings);
  }
}
