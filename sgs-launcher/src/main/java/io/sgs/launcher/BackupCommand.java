package io.sgs.launcher;

import io.sgs.engine.boot.Stores;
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
  int run(Config config) throws IOException, InterruptedException {
    refuseDatabase(config, "Back it up with pg_dump, or with your provider's backups.");
    requireWorld(config);
    Path root = config.get(Settings.APP_ROOT);
    progress.begin("Backing up");
    if (RocksStore.isInUse(root)) {
      print(
          "%s",
          AdminClient.post(
              config,
              "backup",
              "The server made no backup. ",
              "'sgs store backups' shows whether it made the backup."));
      return ExitCode.OK;
    }
    Path folder = config.get(Settings.BACKUP_FOLDER);
    try (RocksStore store = Stores.openEmbedded(config)) {
      print(
          "%s is in %s",
          new RocksBackups(folder).add(store, config.get(Settings.BACKUP_KEEP), 0), folder);
    }
    return ExitCode.OK;
  }
}
