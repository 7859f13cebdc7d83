package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksBackups;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "backups", description = "List the backups in sgs.backup.folder, oldest first.")
final class BackupsCommand extends WorldCommand {
  @Override
  int run(Config config) throws IOException {
    refuseDatabase(config, "Its backups are those of pg_dump, or of your provider.");
    new RocksBackups(config.get(Settings.BACKUP_FOLDER)).list().forEach(each -> print("%s", each));
    return ExitCode.OK;
  }
}
