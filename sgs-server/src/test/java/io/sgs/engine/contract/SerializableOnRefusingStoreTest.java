package io.sgs.engine.contract;

import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import java.util.Random;

/** The store refuses one transaction in four, as one that other nodes share might. */
class SerializableOnRefusingStoreTest extends Serializability {
  @Override
  TestWorld open(Path root, String... settings) {
    var store = new InMemoryStore();
    var random = new Random(1);
    store.refuse(transaction -> random.nextInt(4) == 0);
    return TestWorld.threaded(store, settings);
  }
}
