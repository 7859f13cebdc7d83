package io.sgs.engine.boot;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.ObjectLoader;
import io.sgs.engine.txn.StoredClasses;
import java.util.concurrent.CompletableFuture;

/**
 * One build of the game on this server, as the world's other servers know it. During a reload a
 * server has two.
 */
public interface BuildRegistration {
  /** The catalog through which this build says which class descriptions it writes. */
  ClassCatalog catalog();

  ObjectLoader objectLoader(Serializer serializer, Clock clock);

  /** Registers the build that is to replace this one. It blocks. */
  BuildRegistration next(long digest);

  /** Throws {@code StoreUnavailableException} if a store that can be away is away. It blocks. */
  void checkStore();

  /**
   * Tells the other servers that this build will commit nothing more. It keeps trying until the
   * store has taken that, and then completes the result.
   */
  CompletableFuture<?> withdraw(Assembly engine);

  /** A lone server has nobody to tell. */
  record Alone(Store store) implements BuildRegistration {
    @Override
    public ClassCatalog catalog() {
      return new StoredClasses(store);
    }

    @Override
    public ObjectLoader objectLoader(Serializer serializer, Clock clock) {
      return ObjectLoader.PLAIN;
    }

    @Override
    public BuildRegistration next(long digest) {
      return this;
    }

    @Override
    public void checkStore() {}

    @Override
    public CompletableFuture<?> withdraw(Assembly engine) {
      return CompletableFuture.completedFuture(true);
    }
  }
}
