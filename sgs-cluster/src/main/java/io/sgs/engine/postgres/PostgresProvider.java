package io.sgs.engine.postgres;

import io.sgs.engine.config.Config;
import io.sgs.engine.store.SharedStore;

/** How a server finds this module. */
public final class PostgresProvider implements SharedStore.Provider {
  @Override
  public SharedStore join(Config config) {
    return PostgresStore.join(config);
  }
}
