package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.store.Store;
import io.sgs.engine.web.HttpException;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What each path does, for a request that the {@link AccessControl} has let in. Any of it may
 * block.
 */
final class Routes implements AutoCloseable {
  static final String OBJECT = "/api/object";
  static final String BINDINGS = "/api/bindings";
  private static final String ACCOUNTS = "/api/accounts";

  /**
   * These reads always need the token. A game may keep secrets in objects and in their names, and a
   * login name is half of a credential.
   */
  static final Set<String> PRIVATE_READS = Set.of(OBJECT, BINDINGS, ACCOUNTS);

  private static final long MAX_BAN_SECONDS = Duration.ofDays(36_500).toSeconds();
  private static final int MAX_PLAYER_LENGTH = 255;
  private static final long MAX_DRAIN_SECONDS = 86_400;
  private static final int MAX_ROOMS_LISTED = 200;
  private static final String JSON_TYPE = "application/json";

  /** The first report creates the mapper, whose hundreds of classes would slow every boot. */
  private static final Supplier<ObjectMapper> MAPPER = Suppliers.memoize(ObjectMapper::new);

  record Status(
      String name,
      String state,
      String build,
      long drainSeconds,
      @Nullable Integer node,
      boolean accounts) {}

  record RoomReport(int count, List<RoomList.Row> rows) {}

  private final String name;
  private final Supplier<String> state;
  private final Recorder recorder;
  private final Metrics metrics;
  private final Actions actions;
  private final AccountActions accounts;
  private final Builds builds;
  private final Drain drain;
  private final Listings listings;
  private final NodeControl node;
  private final RoomList rooms;
  private final BackgroundScan largest;
  private final BackgroundScan tasks;

  Routes(
      String name,
      Supplier<String> state,
      EngineParts parts,
      Recorder recorder,
      Metrics metrics,
      Actions actions,
      AccountActions accounts,
      Builds builds,
      Drain drain) {
    this.builds = builds;
    this.name = name;
    this.state = state;
    this.recorder = recorder;
    this.metrics = metrics;
    this.actions = actions;
    this.accounts = accounts;
    this.drain = drain;
    Store store = parts.store();
    listings = new Listings(store);
    node = parts.node();
    rooms = parts.rooms();
    largest = new BackgroundScan(store, LargestObjects::new);
    tasks = new BackgroundScan(store, PendingTasks::new);
  }

  FullHttpResponse answer(AdminRequest request) throws IOException, InterruptedException {
    switch (request.path()) {
      case "/api/disconnect",
          "/api/ban",
          "/api/unban",
          "/api/drain",
          "/api/reopen",
          "/api/backup" -> {
        request.require(HttpMethod.POST);
        return Responses.text(HttpResponseStatus.OK, act(request));
      }
      case "/api/reload" -> {
        request.require(HttpMethod.POST);
        Builds.Outcome outcome = builds.tryReload();

        return Responses.text(
            outcome.swapped() ? HttpResponseStatus.OK : HttpResponseStatus.CONFLICT,
            outcome.sentence());
      }
      default -> {
        request.require(HttpMethod.GET);
        return read(request);
      }
    }
  }

  private String act(AdminRequest request) throws IOException, InterruptedException {
    return switch (request.path()) {
      case "/api/disconnect" ->
          request.has("session")
              ? actions.disconnect(request.number("session", Long.MAX_VALUE))
              : actions.disconnect(request.text("player"));
      case "/api/ban" ->
          accounts.ban(
              request.text("player", MAX_PLAYER_LENGTH),
              request.text("reason"),
              request.has("seconds") ? request.number("seconds", MAX_BAN_SECONDS) : null);
      case "/api/unban" -> accounts.unban(request.text("player", MAX_PLAYER_LENGTH));
      case "/api/drain" -> drain.begin(request.number("seconds", MAX_DRAIN_SECONDS));
      case "/api/reopen" -> drain.cancel();
      default -> {
        if (node.nodeId() != null) {
          throw new HttpException(
              HttpResponseStatus.CONFLICT,
              "This world is in PostgreSQL. Back it up with that database's tools, such as pg_dump.");
        }
        yield actions.backUp();
      }
    };
  }

  private FullHttpResponse read(AdminRequest request) throws IOException, InterruptedException {
    return switch (request.path()) {
      case "/metrics" -> {
        metrics.showBuild(builds); // A reload may end after its request has been answered.
        yield Responses.of(
            HttpResponseStatus.OK,
            "text/plain; version=0.0.4; charset=utf-8",
            metrics.scrape().getBytes(UTF_8));
      }
      case "/api/status" ->
          json(
              new Status(
                  name,
                  state.get(),
                  builds.serving(),
                  drain.secondsLeft(),
                  node.nodeId(),
                  accounts.isEnabled()));
      case "/api/nodes" -> json(node.nodes());
      case "/api/rooms" -> json(busiestRooms());
      case "/api/players" -> json(listings.players(query(request)));
      case ACCOUNTS -> json(accounts.search(request.text("find", MAX_PLAYER_LENGTH)));
      case "/api/channels" -> json(listings.channels(query(request)));
      case BINDINGS -> json(listings.bindings(query(request)));
      case "/api/contention" -> json(recorder.contention.report(listings));
      case "/api/slowest" -> json(recorder.slowTasks.report());
      case "/api/largest" -> json(largest.report(request.has("again")));
      case "/api/tasks" -> json(tasks.report(request.has("again")));
      case OBJECT ->
          Responses.of(
              HttpResponseStatus.OK,
              JSON_TYPE,
              listings.object(
                  request.has("name")
                      ? listings.boundTo(request.text("name"))
                      : request.number("id", Long.MAX_VALUE)));
      case "/" -> ConsoleFiles.get("/index.html");
      default -> ConsoleFiles.get(request.path());
    };
  }

  private RoomReport busiestRooms() {
    List<RoomList.Row> all = rooms.rows();
    return new RoomReport(
        all.size(),
        all.stream()
            .sorted(Comparator.comparingLong(RoomList.Row::tickMicros).reversed())
            .limit(MAX_ROOMS_LISTED)
            .toList());
  }

  private static FullHttpResponse json(Object report) throws IOException {
    return Responses.of(HttpResponseStatus.OK, JSON_TYPE, MAPPER.get().writeValueAsBytes(report));
  }

  private static Listings.Query query(AdminRequest request) {
    return new Listings.Query(request.text("from"), request.text("find"));
  }

  @Override
  public void close() {
    largest.close();
    tasks.close();
  }
}
