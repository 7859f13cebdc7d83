package io.sgs.engine.boot;

import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.Ownership;
import io.sgs.engine.session.Router;
import io.sgs.engine.store.Store;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Makes the parts of an engine that depend on whether it has its store to itself. These are a lone
 * server's. A store that several servers share comes with a subclass, as a {@link Provider}.
 */
public class Topology {
  /** A store that needs other parts than a lone server's. */
  public interface Provider {
    Topology topology();
  }

  private final Store store;

  protected Topology(Store store) {
    this.store = store;
  }

  static Topology of(Store store) {
    return store instanceof Provider shared ? shared.topology() : new Topology(store);
  }

  /** Returns once no other server is using the store, or throws {@link BootException}. */
  protected void prepareForMigration(int migration, Platform platform) {}

  /** A number that no other boot of this world has had. */
  protected long newIncarnation() {
    return store.reserve(Store.Counter.INCARNATIONS, 1);
  }

  protected CommitLog commitLog(CommitLog.Parts parts, Signal writer, Platform platform) {
    return new CommitLog(parts, writer);
  }

  /** The build that the server boots. */
  protected BuildRegistration firstBuild() {
    return new BuildRegistration.Alone(store);
  }

  protected Router router(Dispatcher dispatcher) {
    return new Router(dispatcher);
  }

  /** The assembly has its router and its scheduler by now. */
  protected Ownership ownership(Assembly engine) {
    return Ownership.SOLE;
  }

  /** The assembly has its router by now. */
  protected Peers peers(Assembly engine) {
    return Peers.NONE;
  }

  /** The assembly has its sessions and its commit log by now, as it has for the writer. */
  protected RetryPolicy retryPolicy(Assembly engine, Duration timeLimit, GameFailures failures) {
    return new RetryPolicy(timeLimit, failures, engine.platform);
  }

  protected BatchWriter writer(Assembly engine, BatchWriter.Parts parts) {
    return new BatchWriter(engine.commitLog, parts);
  }

  /** The assembly is complete by now. */
  protected Role role(Assembly engine, Consumer<Throwable> onFatal) {
    return new LoneServer(store, engine.sessions);
  }
}
