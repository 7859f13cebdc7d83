package io.sgs.launcher;

import io.sgs.engine.admin.AdminFiles;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksStore;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "reload",
    separator = " ",
    description = {
      "Move the running server to the build that is now on its class path.",
      "FILE and -D only find the server. To change one of its settings, edit the file that it was"
          + " started with."
    })
final class ReloadCommand extends WorldCommand {
  @Override
  int run(Config config) throws IOException, InterruptedException {
    Path root = config.get(Settings.APP_ROOT);
    if (config.get(Settings.CLUSTER_URL).isEmpty() && !RocksStore.isInUse(root)) {
      throw new IOException(
          "No server is running on %s. Start one with 'sgs run', or check sgs.app.root."
              .formatted(root));
    } else if (!AdminFiles.exist(config)) {
      throw new IOException(
          "The server on %s has no admin port, which a reload needs. Set sgs.admin.port, and restart it."
              .formatted(root));
    }
    progress.begin("Reloading");
    print("%s", AdminClient.post(config, "reload", "", "Its log shows which build is serving."));
    return ExitCode.OK;
  }
}
