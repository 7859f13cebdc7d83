package io.sgs.launcher;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.postgres.PostgresSnapshot;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.world.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/**
 * What the store commands and {@code types} share. Results go to standard output, and progress and
 * errors to standard error.
 */
abstract class WorldCommand implements Callable<Integer> {
  @Mixin GameFile game = new GameFile();

  final Progress progress = new Progress(Main::printError, System::nanoTime);

  /** Returns the exit status. */
  abstract int run(Config config) throws IOException, InterruptedException;

  boolean needsGame() {
    return false;
  }

  @Override
  public final Integer call() throws InterruptedException {
    game.setSystemProperties();
    ConsoleLogging.captureJavaLogging();
    ConsoleLogging.setLevel("off"); // The log shares standard output with the results.
    // RocksDB copies and verifies in one call, with nothing to count.
    var ticker = new Timer(true);
    ticker.schedule(
        new TimerTask() {
          @Override
          public void run() {
            progress.advance(0);
          }
        },
        1000,
        1000);
    try {
      return run(loadConfig());
    } catch (IOException | ConfigException | BootException | StoreFailedException failure) {
      Main.printError(failure.getMessage());
      return ExitCode.SOFTWARE;
    } finally {
      ticker.cancel();
    }
  }

  /** A world must be within reach on a machine that lacks the game's jars. */
  private Config loadConfig() {
    if (game.path.toString().matches("(?is)(jdbc:)?postgres(ql)?:.*")) {
      throw new ConfigException(
          "Name the game's properties file, and put the URL in its sgs.cluster.url.");
    }
    try {
      return game.load();
    } catch (ConfigException failure) {
      if (needsGame()) {
        throw failure;
      }
      Config config =
          game.load(
              Map.of(
                  Settings.APP_CLASSPATH.key(), "",
                  Settings.APP_NAME.key(), "none",
                  Settings.APP_LISTENER.key(), "none"));
      Main.printError(
          "Going on without the game's classes or the settings in its jar. "
              + failure.getMessage());
      return config;
    }
  }

  static Store openReadOnly(Config config) throws IOException {
    if (config.get(Settings.CLUSTER_URL).isPresent()) {
      return PostgresSnapshot.open(config);
    }
    requireWorld(config);
    return RocksStore.openReadOnly(Stores.options(config));
  }

  /** Backups are of the data folder, which a server with a database never reads. */
  static void refuseDatabase(Config config, String instead) throws IOException {
    if (config.get(Settings.CLUSTER_URL).isPresent()) {
      throw new IOException(
          "sgs.cluster.url is set, so this world is in PostgreSQL. %s To work on the data folder all the same, add -Dsgs.cluster.url="
              .formatted(instead));
    }
  }

  static void requireWorld(Config config) throws IOException {
    Path root = config.get(Settings.APP_ROOT);
    if (!RocksStore.existsIn(root)) {
      throw new IOException("There is no world in %s. Check sgs.app.root.".formatted(root));
    }
  }

  /** Stored names are players' text, so each line is escaped. */
  static void print(String format, Object... arguments) {
    System.out.println(LineLayout.escape(String.format(Locale.ROOT, format, arguments)));
  }
}
