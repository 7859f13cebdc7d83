package io.sgs.launcher.dev;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.launcher.dev.DevServer.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches a game's files, and builds and serves each change, until it is told to stop. */
public final class DevLoop {
  private static final long POLL_NANOS = Duration.ofMillis(50).toNanos();

  /** A large project is looked at less often, so that watching takes a tenth of a core at most. */
  private static final int REST_PER_LOOK = 9;

  /** A build that is not serving yet. Its times are on the {@link DevClock}. */
  private record Built(long savedNanos, long buildNanos, boolean waiting) {}

  private final Consumer<String> terminal;
  private final Consumer<Config> setUpLog;
  private final CompletableFuture<Void> stopRequest;
  private final Debugger debugger = new Debugger();
  private final DevClock clock = new DevClock(System::nanoTime, debugger::isAttached);
  private final DevSettings settings;
  private final Builder builder;
  private final ChangeWatch code;
  private final ChangeWatch pages;
  private final Status status;
  private final FreshWorldOffer offer;
  private final DevServer server;
  private final Deployer deployer;

  private @Nullable Built built;
  private long lastLookNanos;

  /**
   * @param terminal prints a message of one line or more, on any thread
   * @throws ConfigException if the properties file cannot be used
   */
  public DevLoop(
      DevOptions options,
      Consumer<String> terminal,
      Consumer<Config> setUpLog,
      CompletableFuture<Void> stopRequest) {
    this.terminal = terminal;
    this.setUpLog = setUpLog;
    this.stopRequest = stopRequest;
    settings = new DevSettings(options.file(), options.overrides());
    var project = new Project(folderOf(options.file()));
    builder =
        options.noCompile() || !options.classes().isEmpty() || !project.isJavaOnMaven()
            ? new ClassWatcher(project, settings, options.classes())
            : new SourceBuilder(project, options.file(), terminal);
    code = new ChangeWatch(builder::inputs, builder.quiet());
    pages = new ChangeWatch(() -> pagesOf(settings), ChangeWatch.Quiet.EDITOR);

    var problems = new Problems(project, terminal);
    status = new Status(clock, problems);
    offer = new FreshWorldOffer(problems, terminal);
    var time = new GameTime(clock);
    var patience = new Patience(debugger, clock, code::hasChanged, stopRequest);
    server = new DevServer(settings, patience, clock, time, new Routes(status, time, offer));
    var exceptions = new Exceptions(problems, clock, server::build);
    exceptions.watchLog();
    var types = new TypesFile(project, options.types(), terminal);
    deployer =
        new Deployer(
            new Deployer.Parts(
                settings,
                server,
                patience,
                debugger,
                problems,
                exceptions,
                status,
                offer,
                types,
                terminal));
  }

  /** Relative paths in settings count from the real folder, and so must ours. */
  private static Path folderOf(Path file) {
    try {
      return file.toAbsolutePath().resolveSibling(".").toRealPath();
    } catch (IOException failure) {
      throw new ConfigException("Cannot read the folder of " + file + ". Check its permissions.");
    }
  }

  private static FileStamp pagesOf(DevSettings settings) {
    Config config = settings.plain();
    Path world = config.get(Settings.APP_ROOT);
    return FileStamp.of(
        config.get(Settings.WEB_STATIC).stream().toList(),
        file -> !TypesFile.isDeclarations(file) && !file.startsWith(world));
  }

  public void run() throws InterruptedException {
    if (!debugger.port().isEmpty()) {
      terminal.accept("A debugger can attach to 127.0.0.1:" + debugger.port() + ".");
    }
    terminal.accept("Watching " + builder.watched() + ".");
    status.setPages(pagesOf(settings));
    build(clock.nanoTime());
    try {
      while (!stopRequest.isDone()) {
        step();
      }
    } finally {
      server.close();
    }
  }

  private void step() throws InterruptedException {
    long startNanos = clock.nanoTime();
    Long savedNanos = code.poll(startNanos);
    // A page that was saved together with its Java reloads once that is live.
    if (savedNanos == null && (built == null || built.waiting) && pages.poll(startNanos) != null) {
      status.setPages(pagesOf(settings));
    }
    long lookNanos = clock.nanoTime() - startNanos;
    Running running = server.running();
    if (savedNanos != null) {
      build(savedNanos);
    } else if (running != null && running.node().closing().isDone()) {
      if (!deployer.noteStop(running)) {
        stopRequest.complete(null);
      }
    } else if (!debugger.holdsAThread() && offer.takeConsent() && deployer.moveWorldAside()) {
      built = new Built(startNanos, 0, false);
    }
    if (built != null) {
      deploy(built);
    }
    status.setBuilding(built != null);
    // One slow look says only that the machine was busy.
    long usualNanos = Math.min(lookNanos, lastLookNanos);
    lastLookNanos = lookNanos;
    TimeUnit.NANOSECONDS.sleep(Math.max(POLL_NANOS, REST_PER_LOOK * usualNanos));
  }

  private void build(long savedNanos) throws InterruptedException {
    built = null;
    status.setBuilding(true);
    long startNanos = clock.nanoTime();
    List<Problem> problems;
    try {
      settings.refresh();
      setUpLog.accept(settings.plain());
      problems = builder.build();
    } catch (ConfigException wrong) {
      problems = List.of(Problem.ofBuild(String.valueOf(wrong.getMessage())));
    }
    if (problems.isEmpty()) {
      built = new Built(savedNanos, clock.nanoTime() - startNanos, false);
    } else {
      deployer.refuse(problems);
    }
  }

  private void deploy(Built build) throws InterruptedException {
    Deployer.Outcome outcome = deployer.deploy(builder.classPath());
    built = null;
    if (outcome == Deployer.Outcome.LIVE) {
      status.setBuilding(false);
      terminal.accept(
          String.format(
              Locale.ROOT,
              "Build %s is live after %.2f s, of which %.2f s went on building it.",
              server.build(),
              (clock.nanoTime() - build.savedNanos) / 1e9,
              build.buildNanos / 1e9));
      builder.idle();
    } else if (outcome == Deployer.Outcome.WAITING) {
      if (!build.waiting) {
        terminal.accept("The new build waits until the debugger lets the game go on.");
      }
      built = new Built(build.savedNanos, build.buildNanos, true);
    }
  }
}
