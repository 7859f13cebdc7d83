package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.conformance.FakeNodes.Link;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Plays the server's side of a transcript, and the program's, and checks what the client does. */
final class ServerRole {
  /** Only a failure waits this long. */
  private static final long STEP_TIMEOUT_SECONDS = Long.getLong("stepTimeout", 20);

  private static final String LOGOUT = Notation.number(0x0001_40, 3);

  private final Adapter adapter;
  private final FakeNodes nodes;
  private final Patterns patterns;

  /** All that the server has sent, on any link. */
  private final StringBuilder sent = new StringBuilder();

  private Link link;
  private boolean linkWasAnswered;
  private long deadlineNanos;

  private ServerRole(Transcript transcript, Adapter adapter, FakeNodes nodes) {
    this.adapter = adapter;
    this.nodes = nodes;
    this.patterns = new Patterns(transcript, nodes::portOf);
  }

  /** The scheme is tcp or ws. */
  static void run(Transcript transcript, Adapter adapter, String scheme) throws Exception {
    try (var nodes = new FakeNodes(scheme.equals("ws"))) {
      var role = new ServerRole(transcript, adapter, nodes);
      ObjectNode options = transcript.start().deepCopy();
      String path = options.path("path").asText();
      options.remove("path");
      String url =
          "%s://%s:%d%s"
              .formatted(
                  scheme, FakeNodes.HOST, nodes.portOf("A"), nodes.isWebSocket() ? path : "");
      adapter.events.clear();
      adapter.outcomes.clear();
      role.call(JSON.valueToTree(List.of("start", options.put("url", url))));
      try {
        transcript.play(role::step);
      } finally {
        role.call(JSON.valueToTree(List.of("stop")));
      }
      assertThat(adapter.events)
          .as("What was told after the end of " + transcript.name())
          .isEmpty();
    }
  }

  private void step(JsonNode step) throws Exception {
    startWaiting();
    if (step.has("call") && step.has("throws")) {
      assertThat(outcomeOf(patterns.fill(step.get("call"))).path(0).asText()).isEqualTo("threw");
    } else if (step.has("call")) {
      call(patterns.fill(step.get("call")));
    } else if (step.has("told")) {
      told(step.get("told"), step.has("anyOrder"));
    } else if (step.has("connects")) {
      connects(step.get("connects").asText());
    } else if (step.has("client")) {
      expect(frame -> Transcript.oneOrMany(step.get("client")).stream().anyMatch(matcherOf(frame)));
    } else if (step.has("server")) {
      write(step);
    } else if (step.required("ends").asText().equals("client")) {
      expect(Link.END::equals);
    } else {
      link.close();
      // A client that is told that its session is over may still say goodbye.
      expect(frame -> frame.equals(Link.END) || frame.equals(LOGOUT));
    }
  }

  /** The place is a node's letter, and perhaps a path. */
  private void connects(String place) throws InterruptedException {
    link = next(nodes.links, "connection");
    linkWasAnswered = false;
    assertThat(link.node).as("The node").isEqualTo(place.substring(0, 1));
    if (nodes.isWebSocket()) {
      String prefix = place.substring(1).replaceFirst("/$", "");
      assertThat(next(link.path, "handshake")).isEqualTo(prefix + FakeNodes.ROUTE);
    }
  }

  private void call(JsonNode command) throws IOException, InterruptedException {
    assertThat(outcomeOf(command)).hasToString("[\"done\"]");
  }

  private JsonNode outcomeOf(JsonNode command) throws IOException, InterruptedException {
    startWaiting();
    adapter.command(command);
    return next(adapter.outcomes, "outcome of the command " + command.get(0));
  }

  private void told(JsonNode told, boolean anyOrder) throws InterruptedException {
    var awaited =
        new ArrayList<>(told.get(0).isArray() ? Transcript.oneOrMany(told) : List.of(told));
    while (!awaited.isEmpty()) {
      JsonNode event = next(adapter.events, "event " + awaited.get(0));
      awaited.remove(
          awaited.stream()
              .limit(anyOrder ? awaited.size() : 1)
              .filter(pattern -> patterns.matchesJson(pattern, event))
              .findFirst()
              .orElseThrow(() -> new AssertionError("The program was told " + event)));
    }
  }

  private void write(JsonNode step) {
    assertThat(linkWasAnswered || link.frames.stream().allMatch(Link.END::equals))
        .as("The client must send nothing more until its first frame is answered")
        .isTrue();
    linkWasAnswered = true;
    String bytes =
        Transcript.oneOrMany(step.get("server")).stream()
            .map(pattern -> patterns.make(pattern, step.path("channel")))
            .collect(Collectors.joining());
    sent.append(bytes);
    link.write(bytes);
  }

  private Predicate<JsonNode> matcherOf(String frame) {
    return pattern ->
        pattern.isTextual()
            ? patterns.matchesBytes(patterns.parse(pattern.asText()), frame)
            : frame.startsWith(Notation.number(0x30, 1), 2)
                && patterns.matchesMessage(pattern, frame.substring(3));
  }

  private void expect(Predicate<String> expected) throws InterruptedException {
    String last = "";
    while (true) {
      String frame = next(link.frames, "frame" + last);
      if (expected.test(frame)) {
        return;
      } else if (frame.equals(Link.END)) {
        throw new AssertionError("The client closed the link" + last);
      } else if (!linkWasAnswered || !isOptional(frame)) {
        throw new AssertionError("The client sent " + Notation.describe(frame));
      }
      last = " after " + Notation.describe(frame);
    }
  }

  /** Whether a client is free to send this frame at any time. */
  private boolean isOptional(String frame) {
    String body = frame.substring(Math.min(3, frame.length()));
    return switch (frame.length() < 3 ? -1 : frame.charAt(2)) {
      case 0x25 -> body.isEmpty();
      case 0x24 -> body.length() == 8 && wasToldPosition(body);
      case 0x60 -> body.startsWith("\2");
      case 0x30 -> body.matches("(?s).*\"request\"\\s*:\\s*\"sgs\\\\?/(kind|more)\".*");
      default -> false;
    };
  }

  private boolean wasToldPosition(String position) {
    String startOfProgress = Notation.number(0x0011_23, 3);
    return position.equals(Notation.number(0, 8)) || sent.indexOf(startOfProgress + position) >= 0;
  }

  private void startWaiting() {
    deadlineNanos = System.nanoTime() + SECONDS.toNanos(STEP_TIMEOUT_SECONDS);
  }

  private <T> T next(BlockingQueue<T> queue, String what) throws InterruptedException {
    return requireNonNull(
        queue.poll(deadlineNanos - System.nanoTime(), NANOSECONDS),
        () -> "There came no %s. Events that wait: %s".formatted(what, adapter.events));
  }
}
