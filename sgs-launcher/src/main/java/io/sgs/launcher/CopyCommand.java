package io.sgs.launcher;

import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.postgres.WorldCopy;
import io.sgs.engine.store.RocksStore;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "copy",
    description = "Copy the world in sgs.app.root to the empty schema at sgs.cluster.url.")
final class CopyCommand extends WorldCommand {
  @Override
  int run(Config config) throws IOException {
    if (config.get(Settings.CLUSTER_URL).isEmpty()) {
      throw new IOException("Set sgs.cluster.url to the database that the world is to go to.");
    }
    requireWorld(config);
    Path root = config.get(Settings.APP_ROOT);
    if (RocksStore.isInUse(root)) {
      throw new IOException(
          "A server is running on %s, and a copy would miss what it does next. Stop it first."
              .formatted(root));
    }
    // Opened for writing, which keeps a server out until the copy is done.
    try (RocksStore source = Stores.openEmbedded(config)) {
      print("Copied %d records to PostgreSQL.", WorldCopy.run(source, config, progress));
    }
    print("The world in %s is as it was. A server with sgs.cluster.url does not use it.", root);
    return ExitCode.OK;
  }
}
