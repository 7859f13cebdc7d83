package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.engine.admin.Builds;
import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.classpath.RestartNeededException;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;

/** Knows which build a node is serving, and moves it to the one now on its class path. */
final class Reloader implements Builds {
  private static final Logger log = QueuedLogger.of(Reloader.class);

  /** A reload that is in the engine's code gives up well within this time. */
  private static final long STOP_SECONDS = 5;

  private static final Outcome UNDECIDED =
      new Outcome(
          false,
          "The store stopped answering while it committed the new build's start-up. Play is held until it answers, and the server's log then says which build is serving.");

  private record Serving(Config config, String id, ClassLoader canary) {
    Serving(Config config) {
      this(
          config,
          HexFormat.of().toHexDigits(GameClassLoader.digestOf(config.classLoader()), 10),
          RetiredBuilds.newCanary());
    }
  }

  private final Engine engine;
  private final RetiredBuilds retired;
  private final ReentrantLock reloading = new ReentrantLock();
  private final AtomicInteger reloads = new AtomicInteger();
  private final AtomicInteger refusals = new AtomicInteger();
  private volatile Serving serving; // It is written under the lock.
  private volatile boolean stopping;

  Reloader(Config config, Engine engine) {
    this.engine = engine;
    this.retired = new RetiredBuilds(engine.parts().scheduler().alarms());
    this.serving = new Serving(config);
  }

  Config config() {
    return serving.config;
  }

  @Override
  public String serving() {
    return serving.id;
  }

  @Override
  public Counts counts() {
    return new Counts(reloads.get(), refusals.get(), retired.leaked());
  }

  /** The reload has a thread of its own, so that the operator gets an answer during an outage. */
  @Override
  public Outcome tryReload() {
    var answer = new CompletableFuture<Outcome>();
    var thread =
        new Thread(
            () -> answer.complete(outcomeOf(() -> answer.complete(UNDECIDED))), "sgs-reload");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dead, failure) -> answer.completeExceptionally(failure));
    thread.start();
    try {
      return answer.join();
    } catch (CompletionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw failed;
    }
  }

  private Outcome outcomeOf(Runnable onUndecided) {
    try {
      return new Outcome(true, reload(onUndecided));
    } catch (ReloadException refusal) {
      String sentence = "Build %s goes on serving. %s".formatted(serving(), refusal.getMessage());
      log.warn("A reload was refused. {}", sentence, refusal.getCause());
      return new Outcome(false, sentence);
    }
  }

  /** Returns a sentence that says what it did, or throws a {@link ReloadException}. */
  String reload() {
    return reload(() -> {});
  }

  private String reload(Runnable onUndecided) {
    if (!reloading.tryLock()) {
      throw ReloadException.busy("Another reload is under way. Wait for it to end.");
    }
    Thread thread = Thread.currentThread();
    ClassLoader callersLoader = thread.getContextClassLoader();
    Serving old = serving;
    ClassLoader oldLoader = old.config.classLoader();
    try {
      var next = new Serving(old.config.reload());
      var loader = (GameClassLoader) next.config.classLoader();
      thread.setContextClassLoader(loader); // The build's upgrade plan is declared on this thread.
      Duration held = engine.swap(new GameBuild(next.config), () -> stopping, onUndecided);
      serving = next;
      callersLoader = callersLoader == oldLoader ? loader : callersLoader;
      old.config.releaseClassLoader();
      if (!loader.keeps(oldLoader)) {
        retired.add(old.id, oldLoader, old.canary);
      }
      reloads.incrementAndGet();
      String sentence =
          "Build %s is serving, in place of %s. Play was held for %d ms."
              .formatted(next.id, old.id, held.toMillis());
      log.info("{}", sentence);
      return sentence;
    } catch (OutOfMemoryError exhausted) {
      throw exhausted;
    } catch (RuntimeException | Error failure) {
      refusals.incrementAndGet();
      throw refusalFor(failure);
    } finally {
      thread.setContextClassLoader(callersLoader);
      reloading.unlock();
    }
  }

  private static ReloadException refusalFor(Throwable failure) {
    if (failure instanceof ReloadException refusal) {
      return refusal;
    } else if (failure instanceof StoreUnavailableException
        || failure instanceof StoreFailedException) {
      return ReloadException.storeAway(failure.getMessage());
    } else if (failure instanceof RestartNeededException) {
      return ReloadException.needsRestart(failure.getMessage());
    }
    return failure instanceof ConfigException || failure instanceof BootException
        ? new ReloadException(
            ReloadException.Reason.BAD_BUILD, failure.getMessage(), failure.getCause())
        : new ReloadException(
            ReloadException.Reason.BAD_BUILD,
            "The new build cannot be loaded: " + failure,
            failure);
  }

  /** Has a reload give up, and waits until it has let go of the store. */
  void stop() {
    stopping = true;
    if (Uninterruptibles.tryLockUninterruptibly(reloading, STOP_SECONDS, TimeUnit.SECONDS)) {
      reloading.unlock();
    }
  }
}
