package io.sgs.launcher;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/**
 * Runs one server until a signal or a failure stops it. The main thread only waits: the boot has a
 * thread of its own, because it runs game code that has no time limit.
 */
@Command(
    name = "run",
    separator = " ",
    description = "Serve the game that a properties file describes.")
final class RunCommand implements Callable<Integer> {
  @Mixin GameFile game = new GameFile();

  @Override
  public Integer call() throws InterruptedException {
    CompletableFuture<Void> stopRequest = StopSignals.listen();
    game.setSystemProperties();
    ConsoleLogging.captureJavaLogging();
    try {
      Config config = game.load();
      ConsoleLogging.setLevel(config.get(Settings.LOG_LEVEL));
      if (config.get(Settings.LOG_FORMAT).equals("json")) {
        ConsoleLogging.useJson();
      }
      return serve(config, stopRequest);
    } catch (ConfigException e) {
      return report(e);
    } catch (ExecutionException e) {
      return report(requireNonNull(e.getCause()));
    }
  }

  private static int serve(Config config, CompletableFuture<Void> stopRequest)
      throws ExecutionException, InterruptedException {
    Thread.currentThread().setContextClassLoader(config.classLoader());
    var boot =
        CompletableFuture.supplyAsync(
            () -> Node.start(config), task -> new Thread(task, "sgs-boot").start());
    CompletableFuture.anyOf(boot, stopRequest).get();
    Node node;
    try {
      node = boot.get(config.get(Settings.SHUTDOWN_TIMEOUT).toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      Main.printError(
          "Stopped before start-up had finished. What it had not committed runs again at the next start.");
      return ExitCode.SOFTWARE;
    }
    try {
      CompletableFuture.anyOf(node.termination(), stopRequest).get();
      LoggerFactory.getLogger(RunCommand.class).info("Stopping, once the work in flight is done.");
    } finally {
      node.close();
    }
    return node.termination().isCompletedExceptionally() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  /** An expected failure is one line. The stack of game code, or of a surprise, is logged first. */
  private static int report(Throwable failure) {
    boolean expected = failure instanceof ConfigException || failure instanceof BootException;
    Throwable stack = expected ? failure.getCause() : failure;
    if (stack != null) {
      LoggerFactory.getLogger(RunCommand.class).error("The server cannot run.", stack);
    }
    Main.printError(expected ? failure.getMessage() : "The server stopped: " + failure);
    return ExitCode.SOFTWARE;
  }
}
