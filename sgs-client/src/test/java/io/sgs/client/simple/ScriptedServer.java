package io.sgs.client.simple;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;

/** A port on which a test plays the server, byte by byte. */
final class ScriptedServer implements AutoCloseable {
  static final int PATIENCE_MILLIS = 30_000;

  private final ServerSocket listener = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new ArrayList<>();
  private Socket socket;

  ScriptedServer() throws IOException {
    listener.setSoTimeout(PATIENCE_MILLIS);
  }

  Properties address() {
    Properties properties = new Properties();
    properties.setProperty("host", listener.getInetAddress().getHostAddress());
    properties.setProperty("port", Integer.toString(listener.getLocalPort()));
    return properties;
  }

  /** A host string and a port, as a redirect carries them. */
  String addressHex() {
    return string(address().getProperty("host")) + "%08x".formatted(listener.getLocalPort());
  }

  static String string(String ascii) {
    return "%04x".formatted(ascii.length())
        + HexFormat.of().formatHex(ascii.getBytes(StandardCharsets.US_ASCII));
  }

  /** Takes the next connection, which the other methods then use, and returns its first frame. */
  String accept() throws IOException {
    socket = listener.accept();
    sockets.add(socket);
    socket.setSoTimeout(PATIENCE_MILLIS);
    return read();
  }

  /** The next frame in hex, without its length, or "end". */
  String read() throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    int high = in.read();
    return high < 0 ? "end" : HexFormat.of().formatHex(in.readNBytes((high << 8) | in.read()));
  }

  /** Sends frames given in hex, without their lengths, in one write. */
  void write(String... frames) throws IOException {
    StringBuilder all = new StringBuilder();
    for (String frame : frames) {
      all.append("%04x".formatted(frame.length() / 2)).append(frame);
    }
    socket.getOutputStream().write(HexFormat.of().parseHex(all));
  }

  void hangUp() throws IOException {
    socket.close();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket open : sockets) {
      open.close();
    }
  }
}
