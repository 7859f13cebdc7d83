package io.sgs.engine.contract;

import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;

class SerializableOnRocksDbTest extends Serializability {
  @Override
  TestWorld open(Path root, String... settings) {
    return TestWorld.onRocksDb(root, settings);
  }
}
