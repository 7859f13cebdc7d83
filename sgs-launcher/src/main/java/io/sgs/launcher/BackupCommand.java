package io.sgs.launcher;

import io.sgs.engine.admin.AdminFiles;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.store.RocksStore;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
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
      print("%s", askServer(config));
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

  private static String askServer(Config config) throws IOException, InterruptedException {
    URI admin = AdminFiles.url(config);
    var request =
        HttpRequest.newBuilder(admin.resolve("api/backup"))
            .header("Authorization", "Bearer " + AdminFiles.token(config))
            .POST(HttpRequest.BodyPublishers.noBody());
    var client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(10));
    HttpResponse<String> response;
    try {
      response = client.build().send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException failure) {
      throw new IOException(
          "The server at %s did not answer (%s). 'sgs store backups' shows whether it made the backup."
              .formatted(admin, failure),
          failure);
    }
    if (response.statusCode() != 200) {
      throw new IOException("The server made no backup. " + response.body().strip());
    }
    return response.body().strip();
  }
}
