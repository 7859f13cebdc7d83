package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/** What a user does with nc. */
public final class LineClient {
  private LineClient() {}

  /** Types the lines, ends the input, and returns all that the server said. */
  public static List<String> talk(int port, String... lines) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write((String.join("\n", lines) + "\n").getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }
  }
}
