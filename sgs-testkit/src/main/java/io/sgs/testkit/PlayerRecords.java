package io.sgs.testkit;

import io.sgs.records.Mirror;
import io.sgs.records.ReceivedEvent;
import io.sgs.records.RecordClient;
import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The real record client, on a test player's messages. It reads them only when a test looks. */
final class PlayerRecords extends RecordClient {
  private final TestPlayer player;

  /** Sending runs the server, which must not happen in the middle of receiving. */
  private final ArrayDeque<ByteBuffer> unsent = new ArrayDeque<>();

  private final List<ReceivedEvent> events = new ArrayList<>();
  private final Set<String> knownKinds = new HashSet<>();

  PlayerRecords(TestPlayer player) {
    this.player = player;
    onEvent(events::add);
  }

  <R extends @Nullable Object> R call(Request<R> request) {
    player.checkConnected();
    CompletableFuture<R> answer = request(request);
    catchUp();
    return outcomeOf(request, answer);
  }

  /** Returns the answer to a request that has had its chance to run, or throws its failure. */
  static <R extends @Nullable Object> R outcomeOf(Request<R> request, CompletableFuture<R> answer) {
    if (!answer.isDone()) {
      throw new AssertionError(
          request
              + " has no answer yet. A handler that keeps asking for a retry waits for the clock.");
    }
    try {
      return answer.join();
    } catch (CompletionException failed) {
      // Made on this thread while catching up, so its stack leads to the test.
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }

  /** Asks the server about the name only if the mirror shows no map, as a mistyped one does. */
  <V extends Record> Mirror<V> checkedMirror(String kind, Class<V> type) {
    catchUp();
    Mirror<V> mirror = mirror(kind, type);
    if (mirror.maps().isEmpty() && !knownKinds.contains(kind) && player.isConnected()) {
      RequestFailedException refusal = failureOf("sgs/kind", Map.of("name", kind));
      if (refusal != null && refusal.code().equals("unknown_kind")) {
        throw new IllegalArgumentException(refusal.getMessage());
      }
      knownKinds.add(kind);
    }
    return mirror;
  }

  /** Makes one of the layer's own requests, and returns its error, if it has one. */
  @Nullable RequestFailedException failureOf(String name, Map<String, ?> body) {
    CompletableFuture<@Nullable Throwable> failure =
        request(name, body).handle((answer, failed) -> failed == null ? null : failed.getCause());
    catchUp();
    return failure.getNow(null) instanceof RequestFailedException refusal ? refusal : null;
  }

  <E extends Record> List<E> takeEvents(Class<E> type) {
    catchUp();
    Predicate<ReceivedEvent> wanted = event -> event.name().equals(type.getSimpleName());
    List<E> taken = events.stream().filter(wanted).map(event -> event.as(type)).toList();
    events.removeIf(wanted);
    return taken;
  }

  /** Reads what has come, and asks for the rest of each snapshot. */
  void catchUp() {
    read();
    while (!unsent.isEmpty() && player.isConnected()) {
      player.send(unsent.remove());
      read();
    }
    if (!player.isConnected() && !player.link().canResume()) {
      unsent.clear();
      ended();
    }
  }

  private void read() {
    List<Message> others = new ArrayList<>();
    for (Message message : player.link().takeMessages()) {
      if (!receive(message.channel(), message.bytes())) {
        others.add(message);
      }
    }
    player.link().putBack(others);
  }

  @Override
  protected void send(ByteBuffer message) {
    unsent.add(message);
  }
}
