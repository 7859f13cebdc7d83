package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A player's side of a {@link RecordGame}: its requests, events and mirrors. {@link
 * SimpleRecordClient} connects one to a server. Subclass this only for another way to carry bytes.
 *
 * <p>Any thread may use it. Listeners are called, and futures completed, on the thread that
 * receives, so they should not block. An exception from a listener is logged.
 */
public abstract class RecordClient {
  static final String DISCONNECTED = "disconnected";

  private static final Logger LOG = LoggerFactory.getLogger(RecordClient.class);

  /** For what the server says, and for bodies that have no record. */
  private static final ObjectMapper JSON = new ObjectMapper();

  /** So many slices are asked for at once, so that a snapshot does not wait out each round trip. */
  private static final int SLICES_IN_FLIGHT = 4;

  private final Audience<Consumer<? super ReceivedEvent>> eventListeners = new Audience<>();
  private final Object lock = new Object();

  // Guarded by the lock, under which no listener is called and nothing is sent.
  private final Map<Long, CompletableFuture<JsonNode>> pending = new LinkedHashMap<>();
  private final Map<String, Replica> replicas = new LinkedHashMap<>();
  private final Map<String, List<JsonNode>> heldUpdates = new LinkedHashMap<>();
  private final List<ReceivedEvent> heldEvents = new ArrayList<>();
  private final Set<Long> sliceRequests = new HashSet<>();
  private long lastId;

  /** For subclasses. */
  protected RecordClient() {}

  /**
   * Sends a request. The future completes once it has committed, and the mirrors show what it did.
   * Otherwise it fails with a {@link RequestFailedException}. If the request has committed, but its
   * answer does not fit this client's records, the future fails with {@code
   * IllegalArgumentException}.
   *
   * @throws IllegalArgumentException if the record cannot be sent
   */
  @SuppressWarnings("unchecked") // The shape was made from R.
  public final <R extends @Nullable Object> CompletableFuture<R> request(Request<R> request) {
    RequestShape shape = RequestShape.of(request.getClass());
    Slot answer = shape.answer();
    return ask(shape.body().name(), shape.body().toJson(request, true))
        .thenApply(json -> answer == null ? null : (R) read(answer, json));
  }

  /**
   * As {@link #request(Request)}, for a client that lacks the game's records. The body and the
   * answer are made of maps, lists, strings, numbers, booleans and null.
   *
   * @throws IllegalArgumentException if the body is too large, or nested too deeply
   */
  public final CompletableFuture<@Nullable Object> request(String name, Map<String, ?> body) {
    return ask(requireNonNull(name, "name"), JSON.valueToTree(requireNonNull(body, "body")))
        .thenApply(json -> JSON.convertValue(json, Object.class));
  }

  /**
   * Adds a listener for the events that have this record's name, and returns what removes it. The
   * listener misses an event that does not fit the record, and the first such event is logged.
   */
  public final <E extends Record> Runnable on(Class<E> type, Consumer<? super E> listener) {
    requireNonNull(listener, "listener");
    String name = RecordShape.of(type).name();
    var warned = new AtomicBoolean();
    return onEvent(
        event -> {
          if (!event.name().equals(name)) {
            return;
          }
          E record;
          try {
            record = event.as(type);
          } catch (IllegalArgumentException unreadable) {
            if (!warned.getAndSet(true)) {
              LOG.warn("A listener misses events. {}", unreadable.getMessage());
            }
            return;
          }
          listener.accept(record);
        });
  }

  /** Adds a listener for events of every name, and returns what removes it. */
  public final Runnable onEvent(Consumer<? super ReceivedEvent> listener) {
    return eventListeners.add(requireNonNull(listener, "listener"));
  }

  /**
   * The mirror of a kind of map. It is empty until the game subscribes this player. {@link
   * SimpleRecordClient} logs an error, with the real names, if the game has no such kind.
   */
  public final <V extends Record> Mirror<V> mirror(String kind, Class<V> type) {
    requireNonNull(type, "type");
    boolean isNew;
    Mirror<V> mirror;
    synchronized (lock) {
      isNew = !replicas.containsKey(requireNonNull(kind, "kind"));
      mirror = replicaOf(kind).mirrorOf(lock, kind, type);
    }
    if (isNew) {
      checkKind(kind);
    }
    return mirror;
  }

  /** Called once for each name that the program asks for before the server has used it. */
  void checkKind(String kind) {}

  /**
   * Sends a message reliably to the session's listener.
   *
   * @throws IOException if it was not sent; {@code IllegalStateException} means the same
   */
  protected abstract void send(ByteBuffer message) throws IOException;

  /**
   * Takes what the server sent. Call this and {@link #ended} from one thread at a time, in order.
   *
   * @param channel the channel's name, or null for a message to the session
   * @return false, having done nothing, if it came on a channel of the game's own
   * @throws UncheckedIOException if it is not JSON
   */
  protected final boolean receive(@Nullable String channel, ByteBuffer message) {
    if (channel != null && !channel.startsWith(Wire.PREFIX)) {
      return false;
    }
    JsonNode json;
    try {
      json = JSON.readTree(Wire.bytesOf(message));
    } catch (IOException malformed) {
      throw new UncheckedIOException(
          "The server sent what is not JSON. Is it a RecordGame?", malformed);
    }
    var calls = new ArrayList<Runnable>();
    synchronized (lock) {
      take(json, calls);
    }
    callAll(calls);
    return true;
  }

  /** The session is over. Its requests fail, and the mirrors are emptied. */
  protected final void ended() {
    var calls = new ArrayList<Runnable>();
    synchronized (lock) {
      heldUpdates.clear();
      releaseEvents(calls);
      replicas.values().forEach(replica -> replica.closeAll(calls));
      for (CompletableFuture<JsonNode> request : pending.values()) {
        var failure =
            new RequestFailedException(
                DISCONNECTED, "The session ended before the answer came.", null);
        calls.add(() -> request.completeExceptionally(failure));
      }
      pending.clear();
      sliceRequests.clear();
    }
    callAll(calls);
  }

  private void take(JsonNode message, List<Runnable> calls) {
    if (message.has("mirror")) {
      heldUpdates
          .computeIfAbsent(message.path("mirror").asText(), first -> new ArrayList<>())
          .add(message);
    } else if (message.has("event")) {
      heldEvents.add(new ReceivedEvent(message));
    }
    boolean ends = message.has("id") || message.path("end").asBoolean();
    if (ends) {
      heldUpdates.forEach((kind, updates) -> replicaOf(kind).apply(updates, calls));
      heldUpdates.clear();
    }
    if (heldUpdates.isEmpty()) {
      releaseEvents(calls);
    }
    if (ends) {
      settle(message, calls);
      askForSlices(calls);
    }
  }

  private void releaseEvents(List<Runnable> calls) {
    for (ReceivedEvent event : heldEvents) {
      eventListeners.owe(calls, listener -> listener.accept(event));
    }
    heldEvents.clear();
  }

  private void settle(JsonNode answer, List<Runnable> calls) {
    long id = answer.path("id").asLong();
    sliceRequests.remove(id);
    CompletableFuture<JsonNode> request = pending.remove(id);
    JsonNode error = answer.get("error");
    if (request != null && error == null) {
      calls.add(() -> request.complete(answer.path("body")));
    } else if (request != null && error != null) {
      var failure =
          new RequestFailedException(
              error.path("code").asText(),
              error.path("message").asText(),
              error.path("field").textValue());
      calls.add(() -> request.completeExceptionally(failure));
    }
  }

  private void askForSlices(List<Runnable> calls) {
    while (sliceRequests.size() < SLICES_IN_FLIGHT
        && replicas.values().stream().anyMatch(Replica::isLoading)) {
      long id = ++lastId;
      sliceRequests.add(id);
      calls.add(() -> askForSlice(id));
    }
  }

  /** A full send queue holds requests, and the answer to one of them brings another try. */
  private void askForSlice(long id) {
    try {
      send(Wire.request(id, Wire.MORE, JSON.createObjectNode()));
    } catch (IOException | IllegalStateException unsent) {
      synchronized (lock) {
        sliceRequests.remove(id);
      }
    }
  }

  private CompletableFuture<JsonNode> ask(String name, JsonNode body) {
    var answer = new CompletableFuture<JsonNode>();
    long id;
    ByteBuffer message;
    synchronized (lock) {
      id = ++lastId;
      message = Wire.request(id, name, body);
      pending.put(id, answer);
    }
    try {
      send(message);
    } catch (IOException | IllegalStateException unsent) {
      synchronized (lock) {
        pending.remove(id);
      }
      answer.completeExceptionally(
          new RequestFailedException("unsent", String.valueOf(unsent.getMessage()), null));
    }
    return answer;
  }

  private static @Nullable Object read(Slot answer, JsonNode json) {
    try {
      return answer.fromJson(json, false);
    } catch (RuntimeException unreadable) {
      // A RequestFailedException would tell the program that the request had no effect.
      throw new IllegalArgumentException(
          "The request took effect. " + Mismatch.explainUnreadable(answer.place(), unreadable),
          unreadable);
    }
  }

  private Replica replicaOf(String kind) {
    return replicas.computeIfAbsent(kind, first -> new Replica());
  }

  private static void callAll(List<Runnable> calls) {
    for (Runnable call : calls) {
      try {
        call.run();
      } catch (RuntimeException failure) {
        LOG.warn("A listener failed.", failure);
      }
    }
  }
}
