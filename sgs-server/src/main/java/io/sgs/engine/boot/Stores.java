package io.sgs.engine.boot;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.slf4j.Logger;

/** The store that the settings name. */
public final class Stores {
  private static final Logger log = QueuedLogger.of(Node.class);

  /**
   * A provider is found through {@link ServiceLoader}, so that a lone server needs no database
   * driver.
   */
  public interface Provider {
    /**
     * Joins the cluster, creating its tables if need be. Returns once no other node is starting.
     */
    Store join(Config config);
  }

  private Stores() {}

  static Store open(Config config) {
    return config.get(Settings.CLUSTER_URL).isPresent()
        ? joinCluster(config)
        : openEmbedded(config);
  }

  private static Store joinCluster(Config config) {
    return ServiceLoader.load(Provider.class, Stores.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BootException(
                    "sgs.cluster.url is set, and io.sgs:sgs-cluster is not on the class path. Add it."))
        .join(config);
  }

  public static RocksStore openEmbedded(Config config) {
    return RocksStore.open(options(config));
  }

  public static RocksStore.Options options(Config config) {
    return new RocksStore.Options(
        config.get(Settings.APP_ROOT),
        config.get(Settings.STORE_SYNC),
        config.get(Settings.STORE_CACHE),
        config.get(Settings.STORE_OPEN_FILES));
  }

  static RocksBackups.Backup backUp(Store store, Config config) throws IOException {
    if (!(store instanceof RocksStore rocks)) {
      throw new IOException(
          "This world is in PostgreSQL. Back it up with pg_dump, or with your provider's backups.");
    }
    Path folder = config.get(Settings.BACKUP_FOLDER);
    RocksBackups.Backup backup =
        new RocksBackups(folder)
            .add(rocks, config.get(Settings.BACKUP_KEEP), config.get(Settings.BACKUP_RATE));
    log.info("{} is in {}", backup, folder);
    return backup;
  }
}
