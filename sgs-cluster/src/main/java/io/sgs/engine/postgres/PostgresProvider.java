package io.sgs.engine.postgres;

import io.sgs.engine.boot.Stores;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.config.Config;

/** How a server finds this module. */
public final class PostgresProvider implements Stores.Provider {
  @Override
  public SharedStore join(Config config) {
    return PostgresStore.join(config);
  }
}
