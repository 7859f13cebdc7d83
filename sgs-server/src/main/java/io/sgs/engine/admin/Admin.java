package io.sgs.engine.admin;

import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The admin port through a server's life: bound, attached to an engine, ready, stopping, closed.
 */
public final class Admin implements AutoCloseable {
  public interface Backups {
    RocksBackups.Backup add() throws IOException;
  }

  private record Attached(Routes routes, Drain drain) {}

  private static final long TICK_MILLIS = 250;

  private final Config config;
  private final String token;
  private final AccessControl access;
  private final AdminServer server;
  private final Metrics metrics;
  private final Recorder recorder;

  private volatile @Nullable Attached attached;
  private volatile String phase = "starting";
  private volatile BooleanSupplier stalled = () -> false;

  /**
   * Takes the port, and answers for health from now on.
   *
   * @throws IOException with a message for the operator
   */
  public Admin(Config config) throws IOException {
    this.config = config;
    token = AdminFiles.chooseToken(config);
    InetAddress address = config.get(Settings.ADMIN_ADDRESS);
    access = new AccessControl(token, address.isLoopbackAddress());
    server =
        new AdminServer(
            new InetSocketAddress(address, config.get(Settings.ADMIN_PORT).orElseThrow()));
    metrics = new Metrics(server.port());
    recorder = new Recorder(metrics.registry());
    server.serve(this::answerAtOnce, this::answer);
  }

  /** What the engine is to tell of its work. */
  public Observer observer() {
    return recorder;
  }

  /**
   * Call this once the data folder is locked.
   *
   * @param stop begins to stop the server, without waiting
   */
  public void attach(
      EngineParts parts,
      Iterable<? extends Executor> eventLoops,
      Builds builds,
      Backups backups,
      Runnable stop)
      throws IOException {
    AdminFiles.write(config, url(), token);
    metrics.addEngine(parts);
    metrics.addBuilds(builds);
    var drain = new Drain(parts.sessions(), parts.node(), stop, System::nanoTime);
    var actions =
        new Actions(parts.store(), parts.scheduler(), backups, config.get(Settings.BACKUP_FOLDER));
    var accounts =
        new AccountActions(
            parts.scheduler(),
            config.get(Settings.AUTHENTICATORS).contains(Settings.ACCOUNT_AUTHENTICATOR));
    var routes =
        new Routes(
            config.get(Settings.APP_NAME),
            this::state,
            parts,
            recorder,
            metrics,
            actions,
            accounts,
            builds,
            drain);
    attached = new Attached(routes, drain);
    server.every(TICK_MILLIS, new LoopLag(eventLoops, metrics.registry())::probe);
    server.every(TICK_MILLIS, drain::stopIfDue);
    server.every(TICK_MILLIS, () -> metrics.showBuild(builds));
    server.every(TICK_MILLIS, recorder.named::registerNew);
  }

  /** From now on the health checks fail while {@code stalled} holds. */
  public void ready(BooleanSupplier stalled) {
    this.stalled = stalled;
    phase = "ready";
  }

  public void stopping() {
    phase = "stopping";
  }

  private String state() {
    if (stalled.getAsBoolean()) {
      return "stalled";
    }
    Attached parts = attached;
    String now = phase;
    return now.equals("ready") && parts != null && parts.drain.isOn() ? "draining" : now;
  }

  /** Runs on the port's loop, so health never waits behind a report. */
  private @Nullable FullHttpResponse answerAtOnce(AdminRequest request) {
    access.admit(request);
    if (!AccessControl.isHealth(request.path())) {
      return null;
    }
    request.require(HttpMethod.GET);
    String state = state();
    boolean well =
        request.path().equals("/health") ? !state.equals("stalled") : state.equals("ready");
    return Responses.text(
        well ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE, state);
  }

  private FullHttpResponse answer(AdminRequest request) throws IOException, InterruptedException {
    Attached parts = attached;
    if (parts == null || (request.isAction() && phase.equals("starting"))) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE, "The server is starting. Ask again soon.");
    }
    return parts.routes.answer(request);
  }

  /** Completes with the first fault of the port's event loop. */
  public CompletableFuture<Throwable> failure() {
    return server.failure();
  }

  public int port() {
    return server.port();
  }

  /** One that works from this machine. */
  private String url() {
    InetAddress address = config.get(Settings.ADMIN_ADDRESS);
    String host = address.isAnyLocalAddress() ? "127.0.0.1" : InetAddresses.toUriString(address);
    return "http://%s:%s/".formatted(host, port());
  }

  /** Says where the console and the token are, and never what the token is. */
  @Override
  public String toString() {
    return "The admin console is at %s and its token is in %s"
        .formatted(url(), AdminFiles.whereTheTokenIs(config));
  }

  @Override
  public void close() {
    server.close();
    Attached parts = attached;
    if (parts != null) {
      parts.routes.close();
      AdminFiles.remove(config);
    }
    metrics.close();
  }
}
