package io.sgs.launcher.dev;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.boot.ReloadException;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.WorldFolders;
import io.sgs.launcher.GameTypes;
import io.sgs.launcher.dev.DevServer.Running;
import io.sgs.launcher.dev.Problem.Kind;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a build to serve, by a swap if it can and a restart if it must, and tells everyone how that
 * went. Only the loop's thread uses it.
 */
final class Deployer {
  enum Outcome {
    LIVE,
    REFUSED,
    /** A debugger holds the game. The same build is to be tried again. */
    WAITING
  }

  record Parts(
      DevSettings settings,
      DevServer server,
      Patience patience,
      Debugger debugger,
      Problems problems,
      Exceptions exceptions,
      Status status,
      FreshWorldOffer offer,
      TypesFile types,
      Consumer<String> terminal) {}

  private final Parts parts;
  private final DevServer server;
  private final Consumer<String> terminal;

  Deployer(Parts parts) {
    this.parts = parts;
    this.server = parts.server;
    this.terminal = parts.terminal;
  }

  Outcome deploy(@Nullable String classPath) throws InterruptedException {
    if (parts.debugger.holdsAThread()) {
      return Outcome.WAITING;
    }
    Map<String, String> overrides = parts.settings.overrides(classPath);
    Running running = server.running();
    if (running == null) {
      return restart(overrides);
    } else if (!running.overrides().equals(overrides)) {
      return restart("The ports or the libraries have changed.", overrides);
    } else if (running.node().hasStuckWorker()) {
      // A swap would succeed, but the stuck code's player or task would wait for ever.
      return restartPastStuckCode(overrides);
    }
    return swap(running, overrides);
  }

  private Outcome swap(Running running, Map<String, String> overrides) throws InterruptedException {
    long mark = parts.problems.mark();
    try {
      parts.patience.await(running.node()::reload);
    } catch (Patience.RanOut stuck) {
      server.close();
      return refuse(Problem.ofBuild("The swap did not end, so the server was stopped."));
    } catch (ExecutionException failed) {
      if (!(failed.getCause() instanceof ReloadException refusal)) {
        return refuse(describe(requireNonNull(failed.getCause())));
      }
      String why = String.valueOf(refusal.getMessage());
      return switch (refusal.reason()) {
        case BAD_BUILD -> refuse(parts.problems.describe(Kind.BUILD, why, refusal.getCause()));
        case UNREADABLE_WORLD -> refuse(new Problem(Kind.WORLD, why, null, null));
        case NEEDS_RESTART ->
            parts.debugger.holdsAThread() ? Outcome.WAITING : restart(why, overrides);
        case BUSY ->
            parts.patience.sawBreakpoint() ? Outcome.WAITING : restartPastStuckCode(overrides);
      };
    }
    parts.problems.clear(mark, running.node().build());
    return announce(running);
  }

  private Outcome restartPastStuckCode(Map<String, String> overrides) throws InterruptedException {
    return restart(
        "Some of the game's code does not return. Java cannot stop its thread, which runs on until sgs dev ends.",
        overrides);
  }

  private Outcome restart(String why, Map<String, String> overrides) throws InterruptedException {
    terminal.accept(why + " Restarting.");
    return restart(overrides);
  }

  private Outcome restart(Map<String, String> overrides) throws InterruptedException {
    long mark = parts.problems.mark();
    Running running;
    try {
      running = server.restart(overrides, parts.exceptions);
    } catch (Patience.RanOut stuck) {
      return refuse(Problem.ofBuild("The game's start-up did not end, and was given up."));
    } catch (ExecutionException failed) {
      return refuse(describe(requireNonNull(failed.getCause())));
    } catch (IOException | ConfigException failure) {
      return refuse(describe(failure));
    }
    parts.problems.clear(mark, running.node().build());
    terminal.accept(
        "The playground is at %ssgs/dev/".formatted(DevServer.webPortOf(running.node())));
    return announce(running);
  }

  private Problem describe(Throwable failure) {
    if (failure instanceof BootException boot && boot.isWorldUnreadable()) {
      return new Problem(Kind.WORLD, String.valueOf(boot.getMessage()), null, null);
    }
    return failure instanceof BootException || failure instanceof ConfigException
        ? parts.problems.describe(
            Kind.BUILD, String.valueOf(failure.getMessage()), failure.getCause())
        : parts.problems.describe(Kind.BUILD, "The build cannot run: " + failure, failure);
  }

  private Outcome announce(Running running) {
    Node node = running.node();
    Config config = node.config();
    parts.exceptions.resetThrottle();
    parts.types.update(config);
    parts.status.serve(config, node.build(), running.world().id(), schemaOf(config));
    return Outcome.LIVE;
  }

  private static @Nullable String schemaOf(Config config) {
    try {
      Schema records = GameTypes.recordsOf(config);
      return records.raw() ? null : records.toJson();
    } catch (IOException unloadable) {
      return null;
    }
  }

  private Outcome refuse(Problem problem) {
    refuse(List.of(problem));
    return Outcome.REFUSED;
  }

  /** Reports why a save is not serving, and keeps a port open for pages to learn that. */
  void refuse(List<Problem> reasons) {
    parts.problems.refuse(reasons);
    if (server.running() != null) {
      terminal.accept("Build %s plays on.".formatted(server.build()));
    } else {
      standBy();
    }
    if (parts.problems.offersFreshWorld()) {
      parts.offer.announce();
    }
  }

  private void standBy() {
    String world = parts.status.world();
    parts.status.serve(parts.settings.plain(), "", world, null);
    try {
      Port port = server.standBy();
      terminal.accept(
          "The game is not running, and starts at the next good save."
              + (port == null ? "" : " Its problems are also at %ssgs/dev/".formatted(port)));
    } catch (BootException | ConfigException alreadyReported) {
      terminal.accept("The game is not running, and starts at the next good save.");
    }
  }

  /** Closes a node that has stopped by itself. Returns false if an operator asked it to. */
  boolean noteStop(Running stopped) throws InterruptedException {
    server.close();
    Throwable failure =
        stopped.node().termination().handle((unused, thrown) -> thrown).getNow(null);
    if (failure != null) {
      refuse(describe(failure));
    }
    return failure != null;
  }

  /** Returns false if the world could not be moved. */
  boolean moveWorldAside() throws InterruptedException {
    Running running = server.running();
    Path root =
        running != null ? running.world().root() : parts.settings.plain().get(Settings.APP_ROOT);
    server.close();
    try {
      terminal.accept("The old world is now in " + WorldFolders.moveAside(root) + ".");
      return true;
    } catch (IOException | StoreFailedException failure) {
      refuse(Problem.ofBuild("Cannot move the world aside: " + failure));
      return false;
    }
  }
}
