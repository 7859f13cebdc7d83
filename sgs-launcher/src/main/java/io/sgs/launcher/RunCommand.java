package io.sgs.launcher;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.ThreadDump;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
  /** What a stop gets for closing its sockets and its store. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

  @Mixin GameFile game = new GameFile();

  @Override
  public Integer call() throws InterruptedException {
    CompletableFuture<Void> stopRequest = StopSignals.listen();
    // The name makes this one of the threads that never wait for the log.
    Thread.currentThread().setName("sgs-main");
    ServerOutput output = ServerOutput.install();
    game.setSystemProperties();
    ConsoleLogging.captureJavaLogging();
    try {
      Config config = game.load();
      ConsoleLogging.setLevel(config.get(Settings.LOG_LEVEL));
      if (config.get(Settings.LOG_FORMAT).equals("json")) {
        ConsoleLogging.useJson();
      }
      serve(config, stopRequest);
      return ExitCode.OK;
    } catch (ConfigException | BootException e) {
      return report(e, output);
    } catch (ExecutionException e) {
      return report(requireNonNull(e.getCause()), output);
    }
  }

  private static void serve(Config config, CompletableFuture<Void> stopRequest)
      throws ExecutionException, InterruptedException {
    Thread.currentThread().setContextClassLoader(config.classLoader());
    Duration timeout = config.get(Settings.SHUTDOWN_TIMEOUT);
    var boot = CompletableFuture.supplyAsync(() -> Node.start(config), onNewThread("sgs-boot"));
    CompletableFuture.anyOf(boot, stopRequest).get();
    Node node;
    try {
      node = boot.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new BootException(
          "Stopped before start-up had finished. What it had not committed runs again at the next start.");
    }
    CompletableFuture.anyOf(node.closing(), stopRequest).get();
    if (!node.engine().fatal().isDone()) {
      QueuedLogger.of(RunCommand.class).info("Stopping, once the work in flight is done.");
    }
    // The time-out applies in turn to transactions, to their listeners, and to each service.
    int waits = 2 + config.get(Settings.SERVICES).size();
    close(node, timeout.multipliedBy(waits).plus(CLOSE_TIMEOUT));
  }

  /** Closing runs game code and waits for the disk, and neither may keep the process alive. */
  private static void close(Node node, Duration timeout)
      throws ExecutionException, InterruptedException {
    try {
      CompletableFuture.runAsync(node::close, onNewThread("sgs-stop"))
          .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      QueuedLogger.of(RunCommand.class).error("The stop is held up.", ThreadDump.take());
      throw new BootException(
          "The server had not stopped after %d s, and exits as it is. Nothing that it acknowledged is lost. The log shows what held it up."
              .formatted(timeout.toSeconds()));
    }
    node.termination().get();
  }

  private static Executor onNewThread(String name) {
    return task -> new Thread(task, name).start();
  }

  /** An expected failure is one line. The stack of game code, or of a surprise, is logged first. */
  private static int report(Throwable failure, ServerOutput output) {
    boolean expected = failure instanceof ConfigException || failure instanceof BootException;
    output.printFinalError(
        expected ? failure.getMessage() : "The server stopped: " + failure,
        expected ? failure.getCause() : failure);
    return ExitCode.SOFTWARE;
  }
}
