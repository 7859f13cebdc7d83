package io.sgs.launcher;

import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksBackups;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "restore", description = "Verify a backup, and make it the world in sgs.app.root.")
final class RestoreCommand extends WorldCommand {
  @Option(
      names = "--id",
      paramLabel = "N",
      description = "Which backup. The default is the latest.")
  @Nullable Integer id;

  @Option(names = "--replace", description = "Move aside the world that is there.")
  boolean replace;

  @Override
  int run(Config config) throws IOException {
    refuseDatabase(
        config, "Stop every node, and restore it with pg_restore or your provider's tools.");
    progress.begin("Restoring");
    RocksBackups.Restored restored =
        new RocksBackups(config.get(Settings.BACKUP_FOLDER))
            .restore(id, Stores.options(config), replace);
    print(
        "%s is verified, and is now the world in %s",
        restored.backup(), config.get(Settings.APP_ROOT));
    Path replaced = restored.replaced();
    if (replaced != null) {
      print("The world that it replaced is in %s", replaced);
    }
    return ExitCode.OK;
  }
}
