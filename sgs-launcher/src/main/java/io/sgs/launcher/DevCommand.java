package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.launcher.dev.DevLoop;
import io.sgs.launcher.dev.DevOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives {@link DevLoop} its arguments, the terminal and the signal to stop. */
@Command(
    name = "dev",
    separator = " ",
    description = "Build and serve a game, and change it at each save, with its players connected.")
final class DevCommand implements Callable<Integer> {
  private static final Duration LOG_PATIENCE = Duration.ofMillis(200);

  @Mixin GameFile game = new GameFile();

  @Option(
      names = "--no-compile",
      description = "Compile nothing, and watch what sgs.app.classpath lists.")
  boolean noCompile;

  @Option(
      names = "--classes",
      paramLabel = "FOLDER",
      description =
          "Compile nothing, and watch the classes that an IDE or a build tool writes here.")
  List<Path> classes = new ArrayList<>();

  @Option(
      names = "--types",
      paramLabel = "OUT",
      description =
          "The .d.ts or .cs file to keep up to date. By default, the one that sgs types wrote in sgs.web.static.")
  @Nullable Path types;

  /** The bootstrap has acted on this option before the JVM started. */
  @Option(
      names = "--debug-port",
      paramLabel = "PORT",
      description = "The debugger's port on 127.0.0.1: 5005 by default, 0 for a free one, or none.")
  @Nullable String debugPort;

  @Override
  public Integer call() throws InterruptedException {
    if (types != null && !types.toString().endsWith(".d.ts") && !types.toString().endsWith(".cs")) {
      Main.printError(
          "--types overwrites the file that it names, so end the name with .d.ts or .cs.");
      return ExitCode.USAGE;
    }
    CompletableFuture<Void> stopRequest = StopSignals.listen();
    ServerOutput output = ServerOutput.install();
    game.setSystemProperties();
    ConsoleLogging.captureJavaLogging();
    var options = new DevOptions(game.path, game.overrides, noCompile, classes, types);
    try {
      new DevLoop(options, DevCommand::print, DevCommand::setUpLog, stopRequest).run();
      return ExitCode.OK;
    } catch (ConfigException wrong) {
      output.printFinalError(wrong.getMessage(), null);
      return ExitCode.SOFTWARE;
    }
  }

  /** Problems are also found in the log's warnings, so those are never turned off. */
  private static void setUpLog(Config config) {
    String level = config.get(Settings.LOG_LEVEL);
    ConsoleLogging.setLevel(level.equals("error") ? "warn" : level);
  }

  private static void print(String text) {
    // What the server has logged so far comes first. Its own threads must not wait for that.
    if (Thread.currentThread().getName().equals("main")) {
      QueuedLogger.flush(LOG_PATIENCE);
    }
    System.out.println(
        text.lines()
            .map(line -> LineLayout.escape(line.replace('\t', ' ')))
            .collect(Collectors.joining(System.lineSeparator(), "sgs: ", "")));
  }
}
