package io.sgs.engine.contract;

import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/** The store refuses one transaction in four, as it might if other nodes were busy on it. */
@Tag("slow")
@ExtendWith(OnPostgres.class)
class SerializableOnRefusingStoreTest extends Serializability {
  @Override
  TestWorld open(Path root, String... settings) {
    TestWorld world = TestWorld.on(OnPostgres.newWorld(), false, settings);
    var random = new Random(1);
    OnPostgres.refuse(world, transaction -> random.nextInt(4) == 0);
    return world;
  }
}
