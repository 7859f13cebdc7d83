package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.store.Store;
import io.sgs.engine.web.Refusal;
import io.sgs.engine.web.Responses;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each path does, for a request that the {@link Gate} has let in. Any of it may block. */
final class Routes implements AutoCloseable {
  // These two reads always need the token, since a game may keep secrets in objects and in names.
  static final String OBJECT = "/api/object";
  static final String BINDINGS = "/api/bindings";

  private static final long MAX_DRAIN_SECONDS = 86_400;

  record Status(String name, String state, long drainSeconds, @Nullable Integer node) {}

  private final String name;
  private final Supplier<String> state;
  private final Recorder recorder;
  private final Metrics metrics;
  private final Actions actions;
  private final Drain drain;
  private final Listings listings;
  private final NodeList nodes;
  private final Survey largest;
  private final Survey tasks;

  Routes(
      String name,
      Supplier<String> state,
      Store store,
      Recorder recorder,
      Metrics metrics,
      Actions actions,
      Drain drain) {
    this.name = name;
    this.state = state;
    this.recorder = recorder;
    this.metrics = metrics;
    this.actions = actions;
    this.drain = drain;
    listings = new Listings(store);
    nodes = new NodeList(store);
    largest = new Survey(store, LargestObjects::new);
    tasks = new Survey(store, PendingTasks::new);
  }

  FullHttpResponse answer(AdminRequest request) throws IOException, InterruptedException {
    switch (request.path()) {
      case "/api/disconnect", "/api/drain", "/api/reopen", "/api/backup" -> {
        request.require(HttpMethod.POST);
        return Responses.text(HttpResponseStatus.OK, act(request));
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
      case "/api/drain" -> drain.begin(request.number("seconds", MAX_DRAIN_SECONDS));
      case "/api/reopen" -> drain.cancel();
      default -> {
        if (nodes.ownId() != null) {
          throw new Refusal(
              HttpResponseStatus.CONFLICT,
              "This world is in PostgreSQL. Back it up with that database's tools, such as pg_dump.");
        }
        yield actions.backUp();
      }
    };
  }

  private FullHttpResponse read(AdminRequest request) throws IOException, InterruptedException {
    return switch (request.path()) {
      case "/metrics" ->
          Responses.of(
              HttpResponseStatus.OK,
              "text/plain; version=0.0.4; charset=utf-8",
              metrics.scrape().getBytes(UTF_8));
      case "/api/status" ->
          Json.response(new Status(name, state.get(), drain.secondsLeft(), nodes.ownId()));
      case "/api/nodes" -> Json.response(nodes.rows());
      case "/api/players" -> Json.response(listings.players(query(request)));
      case "/api/channels" -> Json.response(listings.channels(query(request)));
      case BINDINGS -> Json.response(listings.bindings(query(request)));
      case "/api/contention" -> Json.response(recorder.contention.report(listings));
      case "/api/slowest" -> Json.response(recorder.slowTasks.report());
      case "/api/largest" -> Json.response(largest.report(request.has("again")));
      case "/api/tasks" -> Json.response(tasks.report(request.has("again")));
      case OBJECT ->
          Responses.of(
              HttpResponseStatus.OK,
              Json.TYPE,
              listings.object(
                  request.has("name")
                      ? listings.boundTo(request.text("name"))
                      : request.number("id", Long.MAX_VALUE)));
      case "/" -> PageFiles.get("/index.html");
      default -> PageFiles.get(request.path());
    };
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
