package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ClientSession;
import io.sgs.wire.schema.Schema;
import io.sgs.wire.schema.Type;
import io.sgs.wire.schema.TypeScript;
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
  private final Declarations declarations = new Declarations();
  private final Routes<ClientSession> routes = new Routes<>(declarations);
  private final BackOffice backOffice = new BackOffice(declarations);
  private final Map<String, Type> events = new TreeMap<>();
  private final Map<String, Type> mirrors = new TreeMap<>();
  private final Set<Feature> features = new LinkedHashSet<>();
  private int version;
  private int oldestVersion;

  Api() {}

  /** Declares a request whose answer says only that it has been done. */
  public <Q extends Record & Request<Void>> void handle(
      Class<Q> type, BiConsumer<ClientSession, Q> handler) {
    requireNonNull(handler, "handler");
    routes.add(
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
    routes.add(type, (session, request) -> handler.apply(session, type.cast(request)));
  }

  /** Declares an event that the game sends, so that TypeScript knows it. */
  public void event(Class<? extends Record> type) {
    RecordShape shape = RecordShape.of(type);
    add(events, shape.name(), shape);
  }

  /** Declares a kind of map that the game keeps, so that TypeScript and clients know its name. */
  public void mirror(MapKind<?> kind) {
    add(mirrors, kind.name(), kind.shape());
  }

  /** Adds a feature to the game. Including the same one again does nothing. */
  public void include(Feature feature) {
    declarations.checkOpen("a feature");
    if (features.add(requireNonNull(feature, "feature"))) {
      feature.declare(this);
    }
  }

  /**
   * States the version of this API, and the oldest that a client may have. Each request of an older
   * client is refused with the code {@code client_too_old}. A client that states no version has 0,
   * and one that is newer than the game is accepted.
   *
   * @param current at least 1
   * @param oldestAccepted from 0 to {@code current}
   */
  public void version(int current, int oldestAccepted) {
    declarations.checkOpen("the version");
    if (version != 0) {
      throw Declarations.twice("The version");
    } else if (current < 1 || oldestAccepted < 0 || oldestAccepted > current) {
      throw new IllegalArgumentException(
          "version(%d, %d) cannot work. Give the current version, from 1, and then the oldest accepted, from 0 to the current."
              .formatted(current, oldestAccepted));
    }
    version = current;
    oldestVersion = oldestAccepted;
  }

  /** Returns the place for requests that only the game's back end may make. */
  public BackOffice backOffice() {
    return backOffice;
  }

  private void add(Map<String, Type> table, String name, RecordShape shape) {
    declarations.checkOpen(name);
    if (table.putIfAbsent(name, shape.describe(declarations)) != null) {
      throw Declarations.twice(name);
    }
  }

  /** From here on it never changes, so threads may share it. */
  void close() {
    declarations.close();
  }

  int oldestVersion() {
    return oldestVersion;
  }

  Set<Feature> features() {
    return features;
  }

  Set<String> kindNames() {
    return mirrors.keySet();
  }

  Routes.@Nullable Route<ClientSession> find(String name) {
    return routes.find(name);
  }

  Schema schema() {
    return new Schema(
        Schema.FORMAT,
        version,
        oldestVersion,
        routes.describe(),
        backOffice.describe(),
        events,
        mirrors,
        declarations.definitions(),
        Map.of(),
        false);
  }

  String typeScript() {
    return TypeScript.of(schema());
  }
}
