package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ClientSession;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that passes between a game and its clients. A game fills it in {@link RecordGame#declare}.
 * Nothing but the records named here is ever made from what a client sends.
 *
 * <p>Each method throws {@code IllegalArgumentException} for a name that is declared twice or a
 * type that cannot be sent, which fails the boot, and {@code IllegalStateException} once {@code
 * declare} has returned.
 *
 * <p>A handler runs as a transaction, so perhaps more than once, and a session's run one at a time.
 * It is shared by all threads and is not stored, so it must hold no state. It may throw a {@link
 * Refusal}.
 */
public final class Api {
  /** A request that has been declared. A handler of one with no answer returns null. */
  record Route(RequestShape shape, BiFunction<ClientSession, Object, @Nullable Object> handler) {}

  private final Map<String, Route> routes = new HashMap<>();
  private final Declarations declarations = new Declarations();
  private final Map<String, String> requestTypes = new TreeMap<>();
  private final Map<String, String> eventTypes = new TreeMap<>();
  private final Map<String, String> mirrorTypes = new TreeMap<>();
  private final Set<Feature> features = new LinkedHashSet<>();
  private boolean closed;

  Api() {}

  /** Declares a request whose answer says only that it has been done. */
  public <Q extends Record & Request<Void>> void handle(
      Class<Q> type, BiConsumer<ClientSession, Q> handler) {
    requireNonNull(handler, "handler");
    route(
        type,
        (session, request) -> {
          handler.accept(session, type.cast(request));
          return null;
        });
  }

  /** Declares a request whose answer is what its handler returns. */
  public <R extends @Nullable Object, Q extends Record & Request<R>> void answer(
      Class<Q> type, BiFunction<ClientSession, Q, R> handler) {
    requireNonNull(handler, "handler");
    route(type, (session, request) -> handler.apply(session, type.cast(request)));
  }

  /** Declares an event that the game sends, so that TypeScript knows it. */
  public void event(Class<? extends Record> type) {
    RecordShape shape = RecordShape.of(type);
    add(eventTypes, shape.name(), shape.typeScript(declarations));
  }

  /** Declares a kind of map that the game keeps, so that TypeScript and clients know its name. */
  public void mirror(MapKind<?> kind) {
    add(mirrorTypes, kind.name(), kind.shape().typeScript(declarations));
  }

  /** Adds a feature to the game. Including the same one again does nothing. */
  public void include(Feature feature) {
    checkOpen("a feature");
    if (features.add(requireNonNull(feature, "feature"))) {
      feature.declare(this);
    }
  }

  private void route(Class<?> type, BiFunction<ClientSession, Object, @Nullable Object> handler) {
    RequestShape shape = RequestShape.of(type);
    Slot answer = shape.answer();
    add(
        requestTypes,
        shape.body().name(),
        "{ body: %s; answer: %s }"
            .formatted(
                shape.body().typeScript(declarations),
                answer == null ? "null" : answer.typeScript(declarations)));
    routes.put(shape.body().name(), new Route(shape, handler));
  }

  private void add(Map<String, String> types, String name, String type) {
    checkOpen(name);
    if (types.putIfAbsent(name, type) != null) {
      throw new IllegalArgumentException(name + " is declared twice. Remove one.");
    }
  }

  private void checkOpen(String what) {
    if (closed) {
      throw new IllegalStateException("Declare " + what + " inside declare(), and not later.");
    }
  }

  /** From here on it never changes, so threads may share it. */
  void close() {
    closed = true;
  }

  Set<Feature> features() {
    return features;
  }

  Set<String> kindNames() {
    return mirrorTypes.keySet();
  }

  @Nullable Route find(String name) {
    return routes.get(name);
  }

  String typeScript() {
    return """
        // Written by "sgs types" from the game's records. Change those, and run it again.

        export interface Api {
          requests: %s;
          events: %s;
          mirrors: %s;
        }
        %s"""
        .formatted(table(requestTypes), table(eventTypes), table(mirrorTypes), declarations.text());
  }

  private static String table(Map<String, String> types) {
    return types.isEmpty()
        ? "{}"
        : Declarations.block(
            types.entrySet().stream().map(each -> each.getKey() + ": " + each.getValue()).toList(),
            "  ");
  }
}
