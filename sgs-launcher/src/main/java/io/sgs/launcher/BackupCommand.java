package io.sgs.launcher;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.store.RocksStore;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "backup", description = "Add a backup to sgs.backup.folder.")
final class BackupCommand extends WorldCommand {
  @Override
  int run(Config config) throws IOException {
    requireWorld(config);
    Path root = config.get(Settings.APP_ROOT);
    if (RocksStore.isInUse(root)) {
      throw new IOException("A server is running on %s. Stop it first.".formatted(root));
    }
    Path folder = config.get(Settings.BACKUP_FOLDER);
    progress.begin("Backing up");
    try (RocksStore store = Node.openStore(config)) {
      print(
          "%s is in %s",
          new RocksBackups(folder).add(store, config.get(Settings.BACKUP_KEEP), 0), folder);
    }
    return ExitCode.OK;
  }
}
