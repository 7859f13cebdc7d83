package io.sgs.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.conformance.Notation.Item;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.function.Predicate;

/** Plays the client's side of a transcript to a real server, and checks what that server sends. */
final class ClientRole implements AutoCloseable {
  private static final String END = "";

  private final int port;
  private final Patterns patterns;
  private Socket socket = new Socket();

  ClientRole(Transcript transcript, int port) {
    this.port = port;
    this.patterns = new Patterns(transcript, node -> port);
  }

  void step(JsonNode step) throws IOException {
    if (step.has("connects")) {
      close();
      socket = new Socket(FakeNodes.ADDRESS, port);
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(20_000);
    } else if (step.has("client") && !step.has("lost")) {
      JsonNode first = Transcript.oneOrMany(step.get("client")).get(0);
      socket.getOutputStream().write(Notation.bytes(patterns.make(first, step.path("channel"))));
    } else if (step.has("server")) {
      for (JsonNode pattern : Transcript.oneOrMany(step.get("server"))) {
        expectFrames(pattern);
      }
    } else if (step.path("ends").asText().equals("server")) {
      expect(END::equals);
      socket.close();
    } else if (step.has("ends")) {
      close();
    }
  }

  private void expectFrames(JsonNode pattern) throws IOException {
    if (!pattern.isTextual()) {
      expect(frame -> patterns.matchesMessage(pattern, payloadOf(frame)));
      return;
    }
    for (Item each : patterns.parse(pattern.asText())) {
      expect(frame -> patterns.matchesBytes(List.of(each), frame));
    }
  }

  /** The server chooses whether a message of records goes to the session or on a channel. */
  private static String payloadOf(String frame) {
    return switch (frame.isEmpty() ? -1 : frame.charAt(2)) {
      case 0x30 -> frame.substring(3);
      case 0x52 -> frame.substring(Notation.endOfPrefixed(frame, 3));
      default -> "";
    };
  }

  private void expect(Predicate<String> expected) throws IOException {
    for (String frame = read(); !expected.test(frame); frame = read()) {
      assertThat(isOptional(frame)).as("The server sent %s", Notation.describe(frame)).isTrue();
    }
  }

  /** Progress may come at any time, and so may the joins and leaves of the layer of records. */
  private static boolean isOptional(String frame) {
    return switch (frame.isEmpty() ? -1 : frame.charAt(2)) {
      case 0x23, 0x51 -> true;
      case 0x50 -> frame.startsWith("sgs.records/", 5);
      default -> false;
    };
  }

  private String read() throws IOException {
    var in = new DataInputStream(socket.getInputStream());
    try {
      return Notation.prefixed(Notation.text(in.readNBytes(in.readUnsignedShort())));
    } catch (EOFException ended) {
      return END;
    }
  }

  /** Waits until the server closes too, by when it has taken all that was sent on this link. */
  @Override
  public void close() throws IOException {
    try (Socket closing = socket) {
      if (closing.isConnected() && !closing.isClosed()) {
        closing.shutdownOutput();
        closing.getInputStream().readAllBytes();
      }
    }
  }
}
